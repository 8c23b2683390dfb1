//! A match on a server, which may be one that this window hosts.

use std::sync::Arc;
use std::thread::JoinHandle;

use anyhow::Result;
use crossbeam::channel::{self, Sender};
use ph_content::{Override, Settings};
use ph_host::MatchOptions;
use ph_protocol::{Invite, Join, Online, Profile};
use ph_rules::{Arena, Controls, View};
use ph_server::{Config, Folders, ListenOptions, Order, Service, Setup};
use ph_view::Reel;

use crate::session::Kept;
use crate::shell::Report;

pub(crate) struct Remote {
    // Dropped first, so that the player leaves before their own server closes.
    pub online: Online,
    pub hosting: Option<Hosting>,
    pub invite: Invite,
    /// `None` until the first match's content has come.
    pub arena: Option<Arc<Arena>>,
    pub reel: Reel,
    report: Report,
}

/// A server on a thread of this process. Dropping this stops it.
pub(crate) struct Hosting {
    pub invites: Vec<(&'static str, Invite)>,
    /// Until the host starts the match.
    pub lobby: Option<Lobby>,
    orders: Sender<Order>,
    thread: Option<JoinHandle<()>>,
}

/// The rules that are being chosen.
pub(crate) struct Lobby {
    pub settings: Settings,
    pub changes: Vec<Override>,
}

impl Remote {
    pub(crate) fn join(
        profile: &Profile,
        invite: Invite,
        join: Join,
        report: Report,
    ) -> Result<Self> {
        let (key, home) = (profile.key.clone(), Some(profile.home.clone()));
        let online =
            Online::connect(invite.resolve()?, profile.expected_key(&invite), key, join, home)?;
        Ok(Self { online, hosting: None, invite, arena: None, reel: Reel::default(), report })
    }

    /// Opens a lobby, and joins it like anybody else.
    pub(crate) fn host(
        profile: &Profile,
        options: &MatchOptions,
        listen: &ListenOptions,
        join: Join,
        report: Report,
    ) -> Result<Self> {
        let folders = Folders {
            content: profile.home.clone(),
            ..Folders::beside(profile.home.join("server").join("server.json"))
        };
        // An empty field on the Host page leaves the password to the file.
        let listen = ListenOptions {
            password: listen.password.clone().filter(|typed| !typed.is_empty()),
            ..listen.clone()
        };
        let mut setup = Setup::read(&folders, &listen, &options.set)?;
        setup.first_map = Some(setup.stock.find_or_add(&options.map).map_err(anyhow::Error::msg)?);
        (setup.owner, setup.is_a_lobby) = (Some(profile.key.fingerprint()), true);
        if setup.config.server_name == Config::default().server_name {
            setup.config.server_name = format!("{}'s game", join.name);
        }
        let lobby = Some(Lobby { settings: setup.check()?.settings, changes: Vec::new() });

        let (service, (orders, taken)) = (Service::open(setup, folders)?, channel::unbounded());
        let invites = service.invites();
        invites
            .iter()
            .for_each(|(audience, invite)| report(&format!("{audience}: ph join {invite}")));
        let serve =
            move || service.run(&taken, |level, text| report(&format!("{level:<7} {text}")));
        let hosting = Hosting {
            invites,
            lobby,
            orders,
            thread: Some(std::thread::Builder::new().name("server".into()).spawn(serve)?),
        };

        let mut remote = Self::join(
            profile,
            hosting.invites[hosting.invites.len() - 1].1.clone(),
            join,
            report,
        )?;
        remote.hosting = Some(hosting);
        Ok(remote)
    }

    /// Takes in what has come, and plays the ticks that are due.
    pub(crate) fn advance(&mut self, controls: impl FnMut(&View) -> Option<Controls>) {
        self.online.receive();
        if let Some(arena) = self.online.began.take() {
            (self.arena, self.reel) = (Some(arena), Reel::default());
        }
        self.reel.share = self.online.advance(controls);
        self.online.client.views.drain(..).for_each(|view| self.reel.push(view));
        for fault in self.online.faults.drain(..) {
            (self.report)(&format!("warning: an unexplained correction, which is a bug: {fault}"));
        }
    }

    pub(crate) fn kept(&self) -> Kept {
        match self.online.keeper.as_ref().and_then(|keeper| keeper.copy.clone()) {
            Some(Ok(path)) => Kept::At(path),
            Some(Err(cause)) => Kept::Failed(format!("This match is not being recorded: {cause}")),
            None => Kept::Later,
        }
    }
}

impl Hosting {
    pub(crate) fn start(&mut self) {
        if let Some(lobby) = self.lobby.take() {
            self.orders.send(Order::Start(lobby.changes)).ok();
        }
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.orders.send(Order::Stop).ok();
        self.thread.take().map(JoinHandle::join);
    }
}
