//! Exit codes.

use std::io;
use std::process::ExitCode;

use ph_content::plain;

/// How a command went. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Fine,
    Failed,
    Unusable,
}

impl Verdict {
    /// Prints the error that ended a command, and says what it amounts to.
    pub(crate) fn report(error: &anyhow::Error) -> Self {
        if error.downcast_ref().is_some_and(is_closed) {
            return Self::Fine;
        }
        eprintln!("error: {}", plain(&format!("{error:#}")));
        Self::Unusable
    }
}

impl From<Verdict> for ExitCode {
    fn from(verdict: Verdict) -> Self {
        Self::from(match verdict {
            Verdict::Fine => 0,
            Verdict::Failed => 1,
            Verdict::Unusable => 2,
        })
    }
}

/// A reader that has seen enough, such as `head`, is no error, and must not hide a failed check.
pub(crate) fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if is_closed(&error) { Ok(()) } else { Err(error) })
}

fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
