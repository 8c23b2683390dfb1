//! Lines, their words and their options.

use super::{TextError, measure};

pub(super) struct Line<'a> {
    file: &'a str,
    number: usize,
    pub is_indented: bool,
    /// At least one.
    pub words: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// The lines of a file that say something.
    pub(super) fn split(file: &'a str, text: &'a str) -> impl Iterator<Item = Self> {
        let line = move |(text, number): (&'a str, usize)| {
            let mut is_quoted = false;
            let is_gap = move |letter: char| {
                is_quoted ^= letter == '"';
                letter.is_whitespace() && !is_quoted
            };
            let words = text.split(is_gap).filter(|word| !word.is_empty());
            let words = words.take_while(|word| *word != "#").collect();
            Self { file, number, is_indented: text.starts_with([' ', '\t']), words }
        };
        text.lines().zip(1..).map(line).filter(|line| !line.words.is_empty())
    }

    pub(super) fn error(&self, cause: impl Into<String>) -> TextError {
        TextError { file: self.file.to_owned(), line: self.number, cause: cause.into() }
    }
}

/// The `name` and `name=value` words that end a line. Each is taken once, and any left is a mistake.
pub(super) struct Options<'a>(pub Vec<&'a str>);

impl<'a> Options<'a> {
    pub(super) fn flag(&mut self, name: &str) -> bool {
        self.0.iter().position(|word| *word == name).map(|index| self.0.remove(index)).is_some()
    }

    pub(super) fn value(&mut self, name: &str) -> Option<&'a str> {
        let value = |word: &'a str| word.strip_prefix(name)?.strip_prefix('=');
        let index = self.0.iter().position(|word| value(word).is_some())?;
        value(self.0.remove(index))
    }

    pub(super) fn number(&mut self, name: &str) -> Result<Option<f32>, String> {
        self.value(name).map(measure::number).transpose()
    }

    /// Written in hundredths: percent as a share, or centimetres as metres.
    pub(super) fn hundredths(&mut self, name: &str) -> Result<Option<f32>, String> {
        Ok(self.number(name)?.map(|number| number / 100.0))
    }

    pub(super) fn finish(self) -> Result<(), String> {
        self.0.first().map_or(Ok(()), |word| Err(format!("`{word}` is not an option here")))
    }
}
