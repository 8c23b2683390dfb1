//! How long a ban is meant to last.

use std::time::Duration;

const HOUR: u32 = 60;
const DAY: u32 = 24 * HOUR;
/// Each with its minutes. Those of over two letters may end in an s.
const UNITS: [(&[&str], u32); 4] = [
    (&["m", "min", "minute"], 1),
    (&["h", "hr", "hrs", "hour"], HOUR),
    (&["d", "day"], DAY),
    (&["w", "wk", "wks", "week"], 7 * DAY),
];
/// These speak of a time, though none is a length that can be given.
const OTHER_TIMES: [&str; 14] = [
    "s", "sec", "second", "mo", "month", "y", "yr", "year", "weekend", "today", "tonight",
    "tomorrow", "until", "till",
];
const FOR_GOOD: [&str; 4] = ["good", "ever", "forever", "permanently"];
const HOW: &str = "a length is a number with m, h, d or w, such as 30m or 7d";

/// Parts what follows a player's name into a length, or none for good, and a reason. Words that may have
/// been meant as a length are refused, and never taken for a ban without end.
pub(super) fn length_and_reason(text: &str) -> Result<(Option<Duration>, String), String> {
    let all: Vec<&str> = text.split_whitespace().collect();
    let is = |word: &str, known: &[&str]| known.contains(&bare(word).as_str());
    let words = match &all[..] {
        [first, rest @ ..] if is(first, &["for"]) => rest,
        all => all,
    };
    // "good" alone could start a reason.
    if let [first, reason @ ..] = words
        && is(first, &FOR_GOOD[if words.len() < all.len() { 0.. } else { 2.. }])
    {
        return Ok((None, reason.join(" ")));
    }
    if let Some((mut total, mut rest)) = take_a_length(words) {
        let mut last = total;
        // As in "1 day and 12 hours". A part that is no shorter than the last starts the reason.
        while let Some((minutes, after)) =
            take_a_length(rest.trim_prefix(&["and"])).filter(|(it, _)| *it < last)
        {
            total = total.checked_add(minutes).ok_or(HOW)?;
            (last, rest) = (minutes, after);
        }
        return Ok((Some(Duration::from_mins(total.into())), rest.join(" ")));
    }
    if words.first().is_some_and(|word| word.starts_with(|letter: char| letter.is_ascii_digit())) {
        return Err(HOW.into());
    }
    if speaks_of_a_time(text) {
        return Err(format!(
            "the length goes before the reason, and {HOW}. For a ban without end, start with: for good"
        ));
    }
    Ok((None, text.into()))
}

/// In lower case, and without the marks round it.
fn bare(word: &str) -> String {
    word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase()
}

/// The minutes in the first word or two, as in `1h30m` or `2 hours`, and the words after them.
fn take_a_length<'a>(words: &'a [&'a str]) -> Option<(u32, &'a [&'a str])> {
    (1..=words.len().min(2)).find_map(|count| {
        let (length, rest) = words.split_at(count);
        let length = length.concat().to_lowercase();
        Some((minutes_in(length.trim_end_matches([',', '.', ':', ';']))?, rest))
    })
}

fn minutes_in(text: &str) -> Option<u32> {
    let (number, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    let (unit, more) =
        rest.split_at(rest.find(|it: char| it.is_ascii_digit()).unwrap_or(rest.len()));
    let minutes = number.parse::<u32>().ok()?.checked_mul(minutes_of(unit)?)?;
    let more = if more.is_empty() { 0 } else { minutes_in(more)? };
    minutes.checked_add(more).filter(|minutes| *minutes > 0)
}

fn minutes_of(unit: &str) -> Option<u32> {
    let unit = if unit.len() > 3 { unit.trim_suffix('s') } else { unit };
    UNITS.iter().find(|(names, _)| names.contains(&unit)).map(|(_, minutes)| *minutes)
}

fn speaks_of_a_time(text: &str) -> bool {
    let text = text.to_lowercase();
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).any(|word| {
        let start = text.substr_range(word).map_or(0, |range| range.start);
        let follows_a_number = text[..start].trim_end().ends_with(|it: char| it.is_ascii_digit());
        let is_other = [word, word.trim_suffix('s')].iter().any(|it| OTHER_TIMES.contains(it));
        (minutes_of(word).is_some() || is_other) && (follows_a_number || word.len() > 2)
    })
}

#[test]
fn a_ban_lasts_as_long_as_was_meant_or_is_refused() {
    let read = |text| {
        let (length, reason) = length_and_reason(text).ok()?;
        Some((length.map(|length| length.as_secs() / 60), reason))
    };
    for text in
        ["2h spam", "for 2h spam", "For 2 hours: spam", "1h60m spam", "90m and 30 mins spam"]
    {
        assert_eq!(read(text), Some((Some(120), "spam".into())), "{text}");
    }
    for (text, reason) in [
        ("", ""),
        ("for spam", "for spam"),
        ("for good 2h of spam", "2h of spam"),
        ("good riddance", "good riddance"),
        ("it's spam", "it's spam"),
    ] {
        assert_eq!(read(text), Some((None, reason.into())), "{text}");
    }
    for text in [
        "spam 2h",
        "spam (2h) again",
        "for a day",
        "two hours",
        "for 2 months",
        "1.5h",
        "0m",
        "-2h",
        "30s",
        "until monday",
        "till monday",
        "spam for 2 h",
        "spam 2 wks",
        "spam 30s",
        "spam 1y",
        "spam,2h",
        "for2h",
    ] {
        assert_eq!(read(text), None, "{text}");
    }
}
