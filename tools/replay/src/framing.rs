//! The flags that `shot` and `export` share.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use ph_cli::parse_size;
use ph_lockstep::Tick;
use ph_review::{Layer, Lens, Review};
use ph_view::Quality;

use crate::opened::Opened;

#[derive(clap::Args)]
pub(crate) struct Framing {
    /// `overview`, or a player's name to see what they saw; NAME:eyes or NAME:chase to choose
    #[arg(long, value_name = "overview|NAME", default_value = "overview")]
    camera: String,
    /// The storey that the overview shows, from 1 [default: where the props start]
    #[arg(long, value_name = "N")]
    storey: Option<usize>,
    /// What to draw as well
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    show: Vec<Extra>,
    /// In pixels, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<[u32; 2]>,
    /// Draw at low quality, which is several times as quick with no graphics card
    #[arg(long)]
    low: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Extra {
    Xray,
    Trails,
    Hulls,
    /// Only what the camera's player knew
    Knew,
    Scores,
}

impl Framing {
    pub(crate) fn quality(&self) -> Quality {
        if self.low { Quality::Low } else { Quality::High }
    }

    /// A review that stands at the first of `ticks`, and is set up to show them.
    pub(crate) fn review(&self, opened: &Opened, ticks: &RangeInclusive<Tick>) -> Result<Review> {
        let mut review = opened.review_at(*ticks.start())?;
        let storeys = review.layout.floors.len();
        if let Some(storey) = self.storey {
            ensure!(
                (1..=storeys).contains(&storey),
                "there is no storey {storey}; this map has {storeys}"
            );
            review.storey = storey - 1;
        }
        let (name, lens) = self.camera.split_once(':').unwrap_or((&self.camera, ""));
        review.lens = match (name.to_lowercase().as_str(), lens.to_lowercase().as_str()) {
            ("overview", "") => Lens::Overview,
            (_, "") => Lens::AsPlayed,
            (_, "eyes") => Lens::Eyes,
            (_, "chase") => Lens::Chase,
            _ => bail!("a camera is overview, NAME, NAME:eyes or NAME:chase"),
        };
        if review.lens != Lens::Overview {
            review.choose(find_player(&review, name, ticks)?);
        }
        for extra in &self.show {
            let layer = match extra {
                Extra::Xray => Layer::XRay,
                Extra::Trails => Layer::Trails,
                Extra::Hulls => Layer::Hulls,
                Extra::Knew => Layer::Knowledge,
                Extra::Scores => Layer::Scores,
            };
            ensure!(
                layer != Layer::Knowledge || review.lens != Lens::Overview,
                "--show knew needs a player's camera"
            );
            review.show(layer, true);
        }
        Ok(review)
    }
}

/// For one moment they must be in play. In a clip they may come and go.
fn find_player(
    review: &Review,
    name: &str,
    ticks: &RangeInclusive<Tick>,
) -> Result<ph_rules::PlayerId> {
    let is_a_moment = ticks.start() == ticks.end();
    let players = || {
        let all = review.summary().players.values();
        all.filter(move |player| !is_a_moment || review.view().sighting_of(player.id).is_some())
    };
    let player = players().find(|player| player.name.to_lowercase() == name.to_lowercase());
    player.map(|player| player.id).with_context(|| {
        let names: String = players().map(|player| format!(", {}", player.name)).collect();
        format!(
            "{name:?} is not in play at {}; the cameras are overview{names}",
            review.summary().time_of(*ticks.start())
        )
    })
}
