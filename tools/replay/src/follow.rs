//! `ph-replay follow`

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ph_cli::{Kind, Output, Verdict, check_place, name_of};
use ph_content::plain;
use ph_player::{Ending, Happening, Online, Profile};
use ph_protocol::{Denial, Invite, ToHost};
use ph_record::Live;
use ph_recording::{MatchFormat, Time, event_of};
use ph_review::narrate;
use ph_rules::{Name, PlayerId, What};

const NAP: Duration = Duration::from_millis(15);
/// Long enough for the server to hear that its last words came.
const NAPS_AT_THE_END: u32 = 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_name = "ADDRESS|INVITE")]
    invite: Invite,
    /// Keep the match here. Later matches go to OUT-2.rec and so on
    #[arg(short, long, value_name = "OUT.rec")]
    out: Option<PathBuf>,
}

/// One match, as far as it has come.
#[derive(Default)]
struct Followed {
    live: Live<MatchFormat>,
    copy: Option<(PathBuf, File)>,
    names: BTreeMap<PlayerId, Name>,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    if let Some(path) = &args.out {
        check_place(path, Kind::Recording, &[])?;
    }
    let profile =
        Profile::load(&ph_recording::home_folder()?).context("your profile cannot be read")?;
    let mut online = Online::connect(
        &profile.with_expected_key(&args.invite),
        profile.key.clone(),
        ToHost::Follow(profile.name()),
        None,
    )?;
    follow(&mut online, args.out.as_deref(), out)?;
    if let Some(key) = online.client.host_key()
        && let Err(error) =
            Profile::load(&profile.home).and_then(|mut now| now.remember(&args.invite.address, key))
    {
        ph_cli::say!("warning: {error}");
    }
    for _ in 0..NAPS_AT_THE_END {
        online.advance(|_| None);
        std::thread::sleep(NAP);
    }
    match &online.client.ending {
        None | Some(Ending::Denied(Denial::Closed)) => Ok(Verdict::Fine),
        Some(ending @ Ending::Denied(Denial::NotAnObserver)) => {
            bail!("{ending} An admin can let you with: /observer {}", profile.key.fingerprint())
        }
        Some(Ending::Lost) => bail!("the server has stopped answering"),
        Some(ending) => bail!("{ending}"),
    }
}

/// Match after match, until the link ends or the user interrupts.
fn follow(online: &mut Online, keep_in: Option<&Path>, out: &mut impl Write) -> Result<()> {
    static IS_STOPPED: AtomicBool = AtomicBool::new(false);
    ph_cli::on_stop(|| IS_STOPPED.store(true, Ordering::Relaxed))?;

    let mut followed: Option<Followed> = None;
    let mut matches = 0;
    while online.client.ending.is_none() && !IS_STOPPED.load(Ordering::Relaxed) {
        std::thread::sleep(NAP);
        online.listen();
        online.advance(|_| None);
        for happening in std::mem::take(&mut online.client.happenings) {
            match happening {
                Happening::Recording(bytes) => {
                    let followed = match &mut followed {
                        Some(followed) => followed.keep(&bytes).map(|()| followed)?,
                        None => {
                            matches += 1;
                            let copy = keep_in.map(|path| create(path, matches, &bytes));
                            followed
                                .insert(Followed { copy: copy.transpose()?, ..Followed::default() })
                        }
                    };
                    followed.feed(&bytes, out)?;
                }
                Happening::NextRecording => match followed.take() {
                    Some(done) => done.sum_up(out)?,
                    None => {
                        ph_cli::say!("Waiting for the match. A server with no players has none.")
                    }
                },
                _ => {}
            }
        }
    }
    followed.map_or(Ok(()), |done| done.sum_up(out))
}

/// The file for the nth match, with its first bytes. Only the one that the user named may replace
/// anything.
fn create(path: &Path, nth: u32, first: &[u8]) -> Result<(PathBuf, File)> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut numbered = (nth..).map(|number| path.with_file_name(format!("{stem}-{number}.rec")));
    let (path, kind) = match nth {
        1 => (path.into(), Kind::Recording),
        _ => (numbered.find(|path| !path.exists()).context("no name is free")?, Kind::New),
    };
    Output::write(&path, kind, first).map(|file| (path, file))
}

impl Followed {
    /// The bytes are kept before they are checked, so that a copy which differs can be studied.
    fn keep(&mut self, bytes: &[u8]) -> Result<()> {
        let Some((path, file)) = &mut self.copy else { return Ok(()) };
        file.write_all(bytes).with_context(|| name_of(path))
    }

    fn feed(&mut self, bytes: &[u8], out: &mut impl Write) -> Result<()> {
        let is_new = self.live.runner().is_none();
        let notes = self.live.feed(bytes)?;
        let Some(arena) = self.live.runner().map(|runner| runner.content()) else { return Ok(()) };
        if is_new {
            writeln!(out, "Following a match on {}", plain(arena.content().map.title()))?;
        }
        for (tick, event) in notes.iter().filter_map(|note| Some((note.tick, event_of(note)?))) {
            if let (Some(player), What::Joined { name, .. }) = (event.player, event.what) {
                self.names.insert(player, name);
            }
            if let Some(words) =
                narrate(&event, arena, |id| self.names.get(&id).map(|name| name.as_str()))
            {
                writeln!(out, "{:>7}  {words}", Time(tick))?;
            }
        }
        Ok(out.flush()?)
    }

    fn sum_up(self, out: &mut impl Write) -> Result<()> {
        let Some(now) = self.live.runner().map(|runner| runner.now()) else { return Ok(()) };
        let kept =
            self.copy.map(|(path, _)| format!(", kept in {}", name_of(&path))).unwrap_or_default();
        let ending = if self.live.is_complete() { "" } else { " so far" };
        Ok(writeln!(out, "All {} ticks{ending} agree, final hash {}{kept}", now.tick, now.hash)?)
    }
}
