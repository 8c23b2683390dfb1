//! Every statement of the language, and cutting a text into them.

use anyhow::{Context, Result, bail, ensure};

use crate::words::{Words, unknown};
use crate::{
    Builder, finish, furnish, header, openings, roof, rooms, scatter, shapes, spawns, stairs,
};

const MAX_LINE_LETTERS: usize = 2000;

type Run = fn(&mut Builder, &mut Words) -> Result<()>;

#[derive(Clone, Copy)]
pub(crate) enum Pass {
    Layout(Run),
    Contents(Run),
    Group,
    End,
}

pub(crate) struct Statement {
    pub name: &'static str,
    /// The words that follow the name, for messages.
    pub usage: &'static str,
    /// The keys that it takes as `key=value`, with spaces between.
    options: &'static str,
    pub pass: Pass,
}

const STYLE: &str = "floor wall ceiling outside trim height light";

#[rustfmt::skip]
static STATEMENTS: [Statement; 36] = {
    const fn row(name: &'static str, usage: &'static str, options: &'static str, pass: Pass) -> Statement {
        Statement { name, usage, options, pass }
    }
    use Pass::{Contents, Layout};
    [
        row("map", "ID [\"NAME\"]", "", Layout(header::map)),
        row("author", "\"TEXT\"", "", Layout(header::author)),
        row("blurb", "\"TEXT\"", "", Layout(header::blurb)),
        row("set", "KEY NUMBER", "", Layout(header::set)),
        row("sky", "", "top horizon ground ambient energy fog", Layout(header::sky)),
        row("sun", "", "pitch yaw colour energy", Layout(header::sun)),
        row("look", "NAME FINISH", "", Layout(finish::look)),
        row("storey", "Y", "", Layout(rooms::storey)),
        row("ground", "FINISH X1 Z1 X2 Z2", "y", Layout(rooms::ground)),
        row("deck", "FINISH X1 Z1 X2 Z2", "thick", Layout(rooms::deck)),
        row("style", "", STYLE, Layout(rooms::style)),
        row("room", "NAME X1 Z1 X2 Z2", STYLE, Layout(rooms::room)),
        row("in", "ROOM", "", Layout(rooms::enter)),
        row("door", "SIDE AT...", "width height", Layout(openings::door)),
        row("opening", "SIDE AT...", "width height", Layout(openings::opening)),
        row("window", "SIDE AT...", "width height sill curtains", Layout(openings::window)),
        row("stairs", "FINISH X1 Z1 X2 Z2 SIDE", "rise rails rail", Layout(stairs::stairs)),
        row("box", "FINISH X Y Z WIDTH HEIGHT DEPTH [FACING] [ghost|hidden]", "", Contents(shapes::raw_box)),
        row("roof", "FINISH X1 Z1 X2 Z2 [hollow]", "y rise steps ridge gable", Contents(roof::roof)),
        row("wall", "FINISH X Z X Z...", "y height thick", Contents(shapes::wall)),
        row("hedge", "X Z X Z...", "y height thick", Contents(shapes::hedge)),
        row("fence", "FINISH X Z X Z...", "y height panel", Contents(shapes::fence)),
        row("path", "FINISH X Z X Z...", "y width", Contents(shapes::path)),
        row("boundary", "X1 Z1 X2 Z2", "", Contents(shapes::boundary)),
        row("light", "X Y Z", "colour range energy", Contents(shapes::light)),
        row("put", "THINGS X Z [FACING]", "y from askew paint", Contents(furnish::put)),
        row("against", "SIDE THINGS AT...", "y from askew paint gap", Contents(furnish::against)),
        row("row", "THINGS X1 Z1 X2 Z2 COUNT [FACING]", "y from askew paint", Contents(furnish::row)),
        row("grid", "THINGS X1 Z1 X2 Z2 ACROSS DOWN [FACING]", "y from askew paint", Contents(furnish::grid)),
        row("on", "THINGS [X Z [FACING]]", "askew paint", Contents(furnish::on)),
        row("beside", "THINGS X Z [FACING]", "askew paint", Contents(furnish::beside)),
        row("around", "THINGS COUNT", "askew paint gap", Contents(furnish::around)),
        row("scatter", "PROPS X1 Z1 X2 Z2 COUNT", "seed gap over", Contents(scatter::scatter)),
        row("spawn", "props|hunters X Z [FACING]", "count", Contents(spawns::spawn)),
        row("group", "NAME", "", Pass::Group),
        row("end", "", "", Pass::End),
    ]
};

pub(crate) struct Line {
    pub number: usize,
    pub statement: &'static Statement,
    pub words: Vec<String>,
    pub options: Vec<(String, String)>,
}

impl Line {
    pub(crate) fn place(&self) -> String {
        format!("line {}", self.number)
    }
}

pub(crate) fn read(text: &str) -> Result<Vec<Line>> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\r', '\n']));
    lines
        .filter_map(|(number, text)| {
            read_line(number, text).with_context(|| format!("line {number}")).transpose()
        })
        .collect()
}

fn read_line(number: usize, text: &str) -> Result<Option<Line>> {
    ensure!(
        text.chars().count() <= MAX_LINE_LETTERS,
        "it is longer than the limit of {MAX_LINE_LETTERS} letters"
    );
    let Some((name, _, mut rest)) = next_word(text)? else { return Ok(None) };
    let Some(statement) = STATEMENTS.iter().find(|each| each.name == name) else {
        return Err(unknown("statement", name, STATEMENTS.iter().map(|each| each.name)));
    };
    let mut line = Line { number, statement, words: Vec::new(), options: Vec::new() };
    while let Some((word, is_quoted, after)) = next_word(rest)? {
        rest = after;
        let Some((key, value)) = word.split_once('=').filter(|_| !is_quoted) else {
            line.words.push(word.into());
            continue;
        };
        ensure!(!statement.options.is_empty(), "`{name}` takes no options, and {word:?} is one");
        ensure!(!key.is_empty() && !value.is_empty(), "write key=value with no spaces");
        if !statement.options.split(' ').any(|known| known == key) {
            return Err(unknown(&format!("option of `{name}`"), key, statement.options.split(' ')));
        }
        ensure!(line.options.iter().all(|(given, _)| given != key), "{key}= is given twice");
        line.options.push((key.into(), value.into()));
    }
    Ok(Some(line))
}

/// The next word, whether it was in quotes, and what follows it.
fn next_word(text: &str) -> Result<Option<(&str, bool, &str)>> {
    let text = text.trim_start();
    if text.is_empty() || text.starts_with('#') {
        return Ok(None);
    }
    if let Some(quoted) = text.strip_prefix('"') {
        let Some((word, rest)) = quoted.split_once('"') else { bail!("a quote is never closed") };
        return Ok(Some((word, true, rest)));
    }
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    Ok(Some((word, false, rest)))
}

#[test]
fn the_manual_has_every_statement_and_option() {
    let manual = include_str!("../../../docs/plans.md");
    for Statement { name, options, .. } in &STATEMENTS {
        assert!(manual.contains(&format!("`{name}")), "{name}");
        for key in options.split_whitespace() {
            assert!(manual.contains(&format!("`{key}=")), "{name} {key}=");
        }
    }
}
