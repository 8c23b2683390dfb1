//! A match on a server, which may be one that this window hosts.

use std::sync::Arc;
use std::thread::JoinHandle;

use anyhow::Result;
use crossbeam::channel::{self, Sender};
use ph_content::{Content, Override};
use ph_protocol::{Invite, Join, Online, Profile};
use ph_rules::{Arena, Controls, View};
use ph_server::{Archive, ListenOptions, MatchOptions, Order, Secret, ServerOptions, Service};
use ph_view::Reel;

use crate::session::Kept;
use crate::shell::Report;

const MAX_PEOPLE: u8 = 16;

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
    /// The rules that are being chosen, until the host starts the match.
    pub lobby: Option<Content>,
    orders: Sender<Order>,
    thread: Option<JoinHandle<()>>,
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
        let (content, warnings) = options.load(None::<Override>)?;
        warnings.iter().for_each(|warning| report(&format!("warning: {warning}")));
        let (folder, secret) = (profile.home.join("server"), Secret::random()?);
        let service = Service::open(listen, &folder)?;
        let invites = service.invites();
        invites
            .iter()
            .for_each(|(audience, invite)| report(&format!("{audience}: ph join {invite}")));

        let server = ServerOptions {
            name: format!("{}'s game", join.name),
            max_people: MAX_PEOPLE,
            password: listen.password.clone(),
            is_a_lobby: true,
            admins: vec![profile.key.fingerprint()],
            observers: Vec::new(),
        };
        let ((orders, taken), lobby) = (channel::unbounded(), Some(content.clone()));
        let serve = move || {
            service.run(
                server,
                content,
                secret,
                Archive::new(Some(folder.join("replays"))),
                &taken,
                report,
            )
        };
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
            Some(Err(cause)) => Kept::Failed(cause),
            None => Kept::Later,
        }
    }
}

impl Hosting {
    pub(crate) fn start(&mut self) {
        if let Some(content) = self.lobby.take() {
            self.orders.send(Order::Start(Box::new(content))).ok();
        }
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.orders.send(Order::Stop).ok();
        self.thread.take().map(JoinHandle::join);
    }
}
