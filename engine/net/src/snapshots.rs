//! Snapshots, each sent as its difference from the last one that was acknowledged.

use std::collections::VecDeque;
use std::rc::Rc;

use ph_lockstep::Tick;

use crate::row::{read, write};
use crate::{Row, Table};

/// How many snapshots each end keeps to be a base. With an older one, all is sent afresh.
const KEPT: usize = 32;
const MAX_ROWS: usize = 1024;

/// The host's end, for one peer.
#[derive(Default)]
pub struct SnapshotSender {
    /// Each as the peer will have it, the acknowledged one first if there is one.
    sent: VecDeque<(Tick, Table)>,
    acknowledged: Option<Tick>,
}

impl SnapshotSender {
    /// Notes that the peer has the snapshot of `tick`.
    pub fn acknowledge(&mut self, tick: Tick) {
        if let Some(place) = self.sent.iter().position(|(sent, _)| *sent == tick) {
            self.sent.drain(..place);
            self.acknowledged = Some(tick);
        }
    }

    /// What the peer is known to have.
    pub fn base(&self) -> Option<&(Tick, Table)> {
        self.sent.front().filter(|(tick, _)| Some(*tick) == self.acknowledged)
    }

    /// Adds a snapshot to `out`, which stays within `limit`. Rows that do not fit wait for a later one.
    pub fn write(&mut self, tick: Tick, table: &Table, limit: usize, out: &mut Vec<u8>) {
        if self.sent.len() >= KEPT {
            self.sent.pop_front();
        }
        let (age, base) =
            self.base().map_or((0, &[][..]), |(base, table)| (tick.since(*base), &table.0));
        write(&(tick, age), out);

        let (mut old, mut new, mut last_key, nothing) = (base, &table.0[..], 0, Row::default());
        let mut theirs = Vec::with_capacity(new.len());
        while let Some(key) = old.first().into_iter().chain(new.first()).map(|(key, _)| *key).min()
        {
            let [was, is] = [old, new].map(|rows| rows.first().filter(|(first, _)| *first == key));
            if !was.zip(is).is_some_and(|(was, is)| Rc::ptr_eq(&was.1, &is.1) || was.1 == is.1) {
                let before = out.len();
                write(&(u64::from(key - last_key) << 1 | u64::from(is.is_none())), out);
                if let Some((_, row)) = is {
                    row.write_delta(was.map_or(&nothing, |(_, base)| base), out);
                }
                if out.len() > limit {
                    out.truncate(before);
                    break;
                }
                last_key = key;
            }
            theirs.extend(is.cloned());
            (old, new) = (&old[was.iter().len()..], &new[is.iter().len()..]);
        }
        theirs.extend_from_slice(old);
        self.sent.push_back((tick, Table(theirs)));
    }
}

/// The player's end.
#[derive(Default)]
pub struct SnapshotReceiver {
    received: VecDeque<(Tick, Table)>,
}

impl SnapshotReceiver {
    /// The tick to acknowledge.
    pub fn latest(&self) -> Option<Tick> {
        self.received.back().map(|(tick, _)| *tick)
    }

    /// The snapshot in `bytes`, if it is sound and newer than any so far.
    pub fn read(&mut self, mut bytes: &[u8]) -> Option<&(Tick, Table)> {
        let (tick, age): (Tick, u32) =
            read(&mut bytes).filter(|(tick, _)| Some(*tick) > self.latest())?;
        let mut table = match age {
            0 => Table::default(),
            _ => self.received.iter().find(|(base, _)| *base == tick - age)?.1.clone(),
        };
        let mut key = 0u32;
        while !bytes.is_empty() {
            let step: u64 = read(&mut bytes)?;
            key = key.checked_add((step >> 1).try_into().ok()?)?;
            let found = table.0.binary_search_by_key(&key, |(key, _)| *key);
            let base = found.map(|place| table.0.remove(place).1).unwrap_or_default();
            if step & 1 == 0 {
                table.0.insert(
                    found.unwrap_or_else(|place| place),
                    (key, Row::read_delta(&base, &mut bytes)?.into()),
                );
            }
        }
        if table.0.len() > MAX_ROWS {
            return None;
        }
        if self.received.len() >= KEPT {
            self.received.pop_front();
        }
        self.received.push_back((tick, table));
        self.received.back()
    }
}
