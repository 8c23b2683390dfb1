//! Numbers, lengths, spans and points. Places come out in metres from the middle of the frame.

use glam::Vec3;

use crate::bounds::Bounds;

const COUNT_MAX: usize = 64;

pub(super) fn number(word: &str) -> Result<f32, String> {
    let number = word.parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| format!("`{word}` is not a number"))
}

pub(super) fn count(word: &str, least: usize) -> Result<usize, String> {
    let count = word.parse().ok().filter(|count| (least..=COUNT_MAX).contains(count));
    count.ok_or_else(|| format!("`{word}` is not a count from {least} to {COUNT_MAX}"))
}

/// Reads one word for each axis.
pub(super) fn each<T>(
    [x, y, z]: [&str; 3],
    read: impl Fn(usize, &str) -> Result<T, String>,
) -> Result<[T; 3], String> {
    Ok([read(0, x)?, read(1, y)?, read(2, z)?])
}

/// `40` (percent of `side`), `3cm`, or both, as in `100-3cm`.
fn length(word: &str, side: f32) -> Result<f32, String> {
    let (percent, centimetres) = match word.strip_suffix("cm") {
        None => (word, "0"),
        Some(sum) => match sum.rfind(['+', '-']) {
            Some(sign) if sign > 0 => sum.split_at(sign),
            _ => ("0", sum),
        },
    };
    Ok((number(percent)? * side + number(centimetres)?) / 100.0)
}

/// `*`, `FROM..TO`, `MIDDLE~WIDTH`, `~WIDTH` or one place.
fn span(word: &str, side: f32) -> Result<[f32; 2], String> {
    if word == "*" {
        Ok([0.0, side])
    } else if let Some((from, to)) = word.split_once("..") {
        Ok([length(from, side)?, length(to, side)?])
    } else if let Some((middle, width)) = word.split_once('~') {
        let middle = if middle.is_empty() { side / 2.0 } else { length(middle, side)? };
        let half = length(width, side)? / 2.0;
        Ok([middle - half, middle + half])
    } else {
        Ok([length(word, side)?; 2])
    }
}

pub(super) fn region(words: [&str; 3], frame: Vec3) -> Result<Bounds, String> {
    let spans = each(words, |axis, word| match span(word, frame[axis])? {
        [from, to] if from > to => Err(format!("`{word}` runs backwards")),
        span => Ok(span),
    })?;
    let [min, max] = [0, 1].map(|end| Vec3::from(spans.map(|span| span[end])) - frame / 2.0);
    Ok(Bounds { min, max })
}

/// `X,Y,Z` as a step.
pub(super) fn offset(word: &str, frame: Vec3) -> Result<Vec3, String> {
    let words: Vec<&str> = word.split(',').collect();
    let words = words.try_into().map_err(|_| format!("`{word}` is not like 10,20,30"))?;
    each(words, |axis, word| length(word, frame[axis])).map(Vec3::from)
}

/// `X,Y,Z` as a place.
pub(super) fn point(word: &str, frame: Vec3) -> Result<Vec3, String> {
    Ok(offset(word, frame)? - frame / 2.0)
}
