//! `ph-map shot`

use std::io::BufWriter;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ph_cli::{Kind, Output, Verdict, name_of, parse_size};
use ph_client::{PlayerView, Studio};
use ph_content::{Layout, Map, Override};
use ph_host::{Host, Secret};
use ph_rules::{Arena, Phase, Side, TICK_RATE};
use ph_view::{Camera, Quality, Reel, viewpoints};

use crate::source;

/// A short match between bots supplies the views that have players in them.
const SETTINGS: [(&str, u32); 5] = [
    ("minimum_players", 8),
    ("warmup_seconds", 0),
    ("hide_seconds", 15),
    ("round_seconds", 20),
    ("beacon_seconds_left", 0),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A built-in map's id, a map file or a plan
    map: PathBuf,
    #[arg(long, ignore_case = true, default_value = "overview")]
    view: View,
    /// Which room, the fullest first; or which storey of the overview, the lowest first
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    number: u8,
    /// In place of a view: where the eye is, and which way it looks
    #[arg(long, value_name = "X,Y,Z,YAW,PITCH", conflicts_with_all = ["view", "number"])]
    #[arg(allow_hyphen_values = true, value_parser = parse_camera)]
    from: Option<Camera>,
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
    /// Draw at low quality
    #[arg(long)]
    low: bool,
    #[arg(short, long, value_name = "OUT.png")]
    out: PathBuf,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum View {
    Overview,
    Room,
    /// A prop's screen, once it has hidden
    Prop,
    /// A hunter's screen, in the seek
    Hunter,
    /// A hunter's screen, in the hide
    Blindfold,
    Scoreboard,
}

fn parse_camera(text: &str) -> Result<Camera, &'static str> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|part| part.trim().parse().ok().filter(|number: &f32| number.is_finite()))
        .collect();
    let Some(&[x, y, z, yaw, pitch]) = numbers.as_deref() else {
        return Err("give five numbers, such as 2,1.6,-4,90,-10");
    };
    let look = ph_view::Look { yaw: yaw.to_radians(), pitch: pitch.to_radians() };
    Ok(Camera {
        eye: [x, y, z].into(),
        look,
        cut_above: None,
        field_of_view: Camera::USUAL_FIELD_OF_VIEW,
    })
}

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    let loaded = source::load(&args.map)?;
    source::say_warnings(&args.map, &loaded.warnings);
    let mut output = Output::new(&args.out, Kind::marked("png"), std::slice::from_ref(&args.map))?;
    let mut host = host_bots(loaded.map)?;
    let arena = host.arena().clone();
    let camera = camera(args, &arena)?;

    let quality = if args.low { Quality::Low } else { Quality::High };
    let mut studio = Studio::new(arena.clone(), args.size, quality)?;
    let picture = match camera {
        Some(camera) => studio.captioned(&Reel::default().frame(camera), "")?,
        None => {
            let (reel, shows_scores) = (play(&mut host, args.view)?, args.view == View::Scoreboard);
            studio.player(PlayerView { arena: &arena, reel: &reel, shows_scores })?
        }
    };
    picture.write_png(BufWriter::new(&mut output.draft)).with_context(|| name_of(&args.out))?;
    output.keep()?;
    Ok(Verdict::Fine)
}

fn host_bots(map: Map) -> Result<Host> {
    let content =
        source::library().content(map, &SETTINGS.map(|(key, value)| Override::new(key, value)))?;
    Ok(Host::new(content, Secret::from_number(1)))
}

/// `None` for a view through a player.
fn camera(args: &Args, arena: &Arc<Arena>) -> Result<Option<Camera>> {
    let number = usize::from(args.number);
    Ok(match args.view {
        _ if args.from.is_some() => args.from,
        View::Overview => {
            let layout = Layout::of(arena.content());
            let storeys = layout.floors.len();
            ensure!(number <= storeys, "there is no storey {number}; this map has {storeys}");
            Some(Camera::overview(&layout, number - 1, args.size[0] as f32 / args.size[1] as f32))
        }
        View::Room => {
            let mut rooms = viewpoints(arena, number);
            ensure!(
                number <= rooms.len(),
                "there is no room {number}; this map has {}",
                rooms.len()
            );
            rooms.pop()
        }
        _ => None,
    })
}

/// Plays to the moment for a view, and gives what one of the bots then knows.
fn play(host: &mut Host, view: View) -> Result<Reel> {
    let (side, phase, seconds_left) = match view {
        View::Prop => (Side::Props, Phase::Hide, 1),
        View::Blindfold => (Side::Hunters, Phase::Hide, 10),
        View::Hunter => (Side::Hunters, Phase::Seek, 14),
        _ => (Side::Hunters, Phase::Seek, 1),
    };
    let is_there = |state: &ph_rules::State| match state.phase {
        Phase::Result(_) => true,
        now => now == phase && state.phase_ends.since(state.tick) <= seconds_left * TICK_RATE,
    };
    while !is_there(host.state()) {
        host.tick();
    }
    let bodies = host.state().players.iter().filter_map(|player| Some((player.id, player.body?)));
    let (player, _) = bodies
        .filter(|(_, body)| body.side() == side)
        .max_by_key(|(_, body)| body.worn().is_some())
        .context("no bot of that side lasted long enough to be shown; try `ph-map check`")?;
    Ok(Reel::of([&host.view(player)].into_iter(), 1.0))
}
