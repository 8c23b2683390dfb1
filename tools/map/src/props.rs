//! `ph-map props`

use std::io::Write;

use anyhow::Result;
use ph_cli::Verdict;
use ph_content::plain;
use ph_rules::{Arena, KindId};
use serde_json::json;

use crate::source;

/// A bare floor, with every prop to hand.
const STAGE: &str = r#"{"format": 1, "kind": "prophunt_map", "id": "stage",
    "environment": {"sun_yaw": -25, "sun_pitch": -52},
    "boxes": [{"at": [0, -0.5, 0], "size": [200, 1, 200], "tint": [0.86, 0.83, 0.78]}],
    "spawns": {"props": [{"at": [0, 0, 0]}], "hunters": [{"at": [0, 0, 0]}]}}"#;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one JSON list
    #[arg(long)]
    json: bool,
    /// Draw them all on one sheet, in place of the list
    #[cfg(feature = "pictures")]
    #[arg(long, value_name = "OUT.png")]
    sheet: Option<std::path::PathBuf>,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let library = source::library();
    let mut content = library.content(library.parse_map(STAGE)?.map, &[])?;
    content.props = library.props().cloned().collect();
    let arena = std::sync::Arc::new(Arena::new(content));
    let kinds = (0..arena.content().props.len()).map(|place| arena.kind(KindId(place as u16)));

    #[cfg(feature = "pictures")]
    if let Some(path) = &args.sheet {
        crate::sheet::write(&arena, path)?;
        if !args.json {
            return Ok(Verdict::Fine);
        }
    }
    if args.json {
        let list = kinds.map(|kind| {
            json!({
                "id": kind.prop.id,
                "title": kind.prop.title,
                "size": kind.prop.size.to_array(),
                "wearable": kind.refusal.is_none(),
                "health": kind.health,
            })
        });
        writeln!(out, "{}", json!(list.collect::<Vec<_>>()))?;
        return Ok(Verdict::Fine);
    }
    writeln!(out, "{:<40} {:>5} {:>5} {:>5}  health  title", "id", "wide", "high", "deep")?;
    for kind in kinds {
        let [wide, high, deep] = kind.prop.size.to_f32();
        let health = if kind.refusal.is_none() { kind.health.to_string() } else { "-".into() };
        writeln!(
            out,
            "{:<40} {wide:5.2} {high:5.2} {deep:5.2}  {health:>6}  {}",
            kind.prop.id,
            plain(&kind.prop.title)
        )?;
    }
    Ok(Verdict::Fine)
}
