//! A match on a server, which may be one that this window hosts.

use std::sync::Arc;

use anyhow::Result;
use ph_player::{Online, Profile};
use ph_protocol::{Invite, Join};
use ph_rules::{Arena, Controls, View};
use ph_view::Reel;

use crate::session::Kept;
use crate::shell::Report;

pub(crate) struct Remote {
    pub online: Online,
    #[cfg(not(target_family = "wasm"))]
    pub hosting: Option<crate::hosting::Hosting>,
    pub invite: Invite,
    /// `None` until the first match's content has come.
    pub arena: Option<Arc<Arena>>,
    pub reel: Reel,
    report: Report,
}

impl Remote {
    pub(crate) fn join(
        profile: &Profile,
        invite: Invite,
        join: Join,
        report: Report,
    ) -> Result<Self> {
        let home = Some(profile.home.clone());
        let online =
            Online::connect(&profile.with_expected_key(&invite), profile.key.clone(), join, home)?;
        Ok(Self {
            online,
            #[cfg(not(target_family = "wasm"))]
            hosting: None,
            invite,
            arena: None,
            reel: Reel::default(),
            report,
        })
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn host(
        profile: &Profile,
        choices: &crate::Choices,
        join: Join,
        report: Report,
    ) -> Result<Self> {
        let hosting = crate::hosting::Hosting::open(profile, join.name, choices, report)?;
        let mut remote = Self::join(profile, hosting.own_invite(), join, report)?;
        remote.hosting = Some(hosting);
        Ok(remote)
    }

    pub(crate) fn is_hosting(&self) -> bool {
        cfg_select! {
            target_family = "wasm" => false,
            _ => self.hosting.is_some(),
        }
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

    /// A host closes their server first, and so gets the rest of the recording as any guest does.
    pub(crate) fn close(&mut self) {
        #[cfg(not(target_family = "wasm"))]
        if let Some(hosting) = self.hosting.take() {
            hosting.stop(|| self.advance(|_| None));
        }
    }

    pub(crate) fn kept(&self) -> Kept {
        match self.online.keeper.as_ref().and_then(|keeper| keeper.copy.clone()) {
            Some(Ok(path)) => Kept::At(path),
            Some(Err(cause)) => Kept::failed(cause),
            None => Kept::Later,
        }
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        let ph_player::Stats { hull_checks, corrections, unexplained_corrections, .. } =
            self.online.client.stats();
        if hull_checks > 0 {
            (self.report)(&format!(
                "The host checked {hull_checks} predictions, and corrected {corrections}, \
                 {unexplained_corrections} of them unexplained"
            ));
        }
    }
}
