//! Standard output that cannot drive a terminal.

use std::io::{self, Write};

use ph_content::is_unprintable;

/// Writes each unprintable letter but a line break or a tab as JSON escapes it. JSON allows some of them
/// raw in a string, so this keeps its meaning. Each write must have whole letters, as formatting gives.
pub struct Printable<W>(pub W);

impl<W: Write> Write for Printable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let needs_escape = |letter: char| is_unprintable(letter) && !matches!(letter, '\n' | '\t');
        for piece in String::from_utf8_lossy(bytes).split_inclusive(needs_escape) {
            let safe = piece.trim_suffix(needs_escape);
            self.0.write_all(safe.as_bytes())?;
            for unit in piece[safe.len()..].encode_utf16() {
                write!(self.0, "\\u{unit:04x}")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
