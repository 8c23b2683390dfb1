//! Snapshots, each sent as its difference from the last one that was acknowledged.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use ph_lockstep::Tick;

use crate::Row;
use crate::row::{read, write};

/// How many snapshots each end keeps to be a base. With an older one, all is sent afresh.
const KEPT: usize = 32;
const MAX_ROWS: usize = 1024;

/// A snapshot: rows under keys that the game chooses. Lower keys are sent first. A row that has not
/// changed can be shared with earlier tables, and with other peers'.
pub type Table = BTreeMap<u32, Rc<Row>>;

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
        let (age, mut theirs) = self
            .base()
            .map_or((0, Table::new()), |(base, table)| (tick.since(*base), table.clone()));
        write(&(tick, age), out);

        let gone = theirs.keys().filter(|key| !table.contains_key(key)).map(|key| (*key, None));
        let changed = table
            .iter()
            .filter(|(key, row)| theirs.get(key) != Some(row))
            .map(|(key, row)| (*key, Some(row)));
        let mut changes: Vec<(u32, Option<&Rc<Row>>)> = gone.chain(changed).collect();
        changes.sort_unstable_by_key(|(key, _)| *key);

        let mut last_key = 0;
        for (key, row) in changes {
            let before = out.len();
            write(&(u64::from(key - last_key) << 1 | u64::from(row.is_none())), out);
            if let Some(row) = row {
                row.write_delta(theirs.get(&key).map_or(&Row::default(), |base| base), out);
            }
            if out.len() > limit {
                out.truncate(before);
                break;
            }
            last_key = key;
            match row {
                Some(row) => theirs.insert(key, row.clone()),
                None => theirs.remove(&key),
            };
        }
        self.sent.push_back((tick, theirs));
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
            0 => Table::new(),
            _ => self.received.iter().find(|(base, _)| *base == tick - age)?.1.clone(),
        };
        let mut key = 0u32;
        while !bytes.is_empty() {
            let step: u64 = read(&mut bytes)?;
            key = key.checked_add((step >> 1).try_into().ok()?)?;
            let base = table.remove(&key).unwrap_or_default();
            if step & 1 == 0 {
                table.insert(key, Row::read_delta(&base, &mut bytes)?.into());
            }
        }
        if table.len() > MAX_ROWS {
            return None;
        }
        if self.received.len() >= KEPT {
            self.received.pop_front();
        }
        self.received.push_back((tick, table));
        self.received.back()
    }
}
