//! Exit codes.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

use ph_content::plain;
use ph_record::Error;

use crate::Printable;

/// Several things that are wrong at once. A command prints each on a line of its own.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.join(". "))]
pub struct Faults(pub Vec<String>);

/// How a command went. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Fine,
    OtherRules,
    Failed,
    Unusable,
}

impl Verdict {
    /// Runs a command that prints to standard output, and gives its exit code.
    pub fn of(
        command: impl FnOnce(&mut Printable<BufWriter<StdoutLock>>) -> anyhow::Result<Self>,
    ) -> ExitCode {
        let out = &mut Printable(BufWriter::new(io::stdout().lock()));
        let (result, flushed) = (command(out), unless_closed(out.flush()));
        let verdict = result.and_then(|verdict| Ok(flushed.map(|()| verdict)?));
        verdict.unwrap_or_else(|error| Self::report(&error)).into()
    }

    /// Prints the error that ended a command, and says what it amounts to.
    pub fn report(error: &anyhow::Error) -> Self {
        if error.downcast_ref().is_some_and(is_closed) {
            return Self::Fine;
        }
        let lines = match error.downcast_ref() {
            Some(Faults(lines)) => lines.clone(),
            None => vec![format!("{error:#}")],
        };
        lines.iter().for_each(|line| crate::say!("error: {}", plain(line)));
        match error.downcast_ref() {
            Some(Error::OtherRules { .. }) => Self::OtherRules,
            Some(Error::Diverged { .. }) => Self::Failed,
            _ => Self::Unusable,
        }
    }

    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Fine => 0,
            Self::Failed => 1,
            Self::Unusable => 2,
            Self::OtherRules => 3,
        }
    }
}

impl From<Verdict> for ExitCode {
    fn from(verdict: Verdict) -> Self {
        verdict.code().into()
    }
}

/// A reader that has seen enough, such as `head`, is no error, and must not hide a failed check.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| if is_closed(&error) { Ok(()) } else { Err(error) })
}

fn is_closed(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
