//! `ph-map check`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use ph_cli::{Verdict, name_of, unless_closed};
use ph_content::plain;
use serde::Serialize;

use crate::inspect::inspect;
use crate::source;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Built-in maps' ids, map files or plans
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Print one line of JSON for each map
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Report {
    file: String,
    /// Absent if the map could not be read.
    id: Option<String>,
    boxes: usize,
    props: usize,
    lights: usize,
    errors: Vec<String>,
    warnings: Vec<String>,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let mut worst = Verdict::Fine;
    for path in &args.maps {
        let report = Report::on(path).unwrap_or_else(|error| {
            worst = Verdict::report(&error);
            let errors = vec![plain(&format!("{error:#}"))];
            Report { file: name_of(path), errors, ..Report::default() }
        });
        if !report.errors.is_empty() {
            worst = worst.max(Verdict::Failed);
        }
        if args.json {
            unless_closed(writeln!(out, "{}", serde_json::to_string(&report)?))?;
        } else if report.id.is_some() {
            unless_closed(report.print(out))?;
        }
        unless_closed(out.flush())?;
    }
    Ok(worst)
}

impl Report {
    fn on(path: &Path) -> Result<Self> {
        let loaded = source::load(path)?;
        let (map, findings) = (&loaded.map, inspect(&loaded.map, &loaded.lines_of_pieces)?);
        let warnings = loaded.warnings.iter().chain(&findings.warnings);
        Ok(Self {
            file: name_of(path),
            id: Some(map.id.clone()),
            boxes: map.boxes.len(),
            props: map.props.len(),
            lights: map.lights.len(),
            errors: findings.errors.iter().map(ToString::to_string).collect(),
            warnings: warnings.map(ToString::to_string).collect(),
        })
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { file, boxes, props, lights, errors, warnings, .. } = self;
        let tally = |list: &[String], noun| match list.len() {
            1 => format!("1 {noun}"),
            count => format!("{count} {noun}s"),
        };
        let found = format!("{}, {}", tally(errors, "error"), tally(warnings, "warning"));
        writeln!(out, "{file}: {boxes} boxes, {props} props, {lights} lights; {found}")?;
        errors.iter().try_for_each(|error| writeln!(out, "  error: {error}"))?;
        warnings.iter().try_for_each(|warning| writeln!(out, "  warning: {warning}"))
    }
}
