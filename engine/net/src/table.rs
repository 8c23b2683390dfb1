//! What a snapshot holds.

use std::ops::Range;
use std::rc::Rc;

use crate::Row;

/// Rows under keys that the game chooses. Lower keys are sent first. A row that has not changed can
/// be shared with earlier tables and with other peers', and is then skipped without being read.
#[derive(Clone, Debug, Default)]
pub struct Table(pub(crate) Vec<(u32, Rc<Row>)>);

impl Table {
    /// The row under a key.
    pub fn get(&self, key: u32) -> Option<&Row> {
        self.range(key..key.saturating_add(1)).next().map(|(_, row)| row)
    }

    /// The rows under some keys, in order.
    pub fn range(&self, keys: Range<u32>) -> impl Iterator<Item = (u32, &Row)> {
        let rest = &self.0[self.0.partition_point(|(key, _)| *key < keys.start)..];
        rest.iter().map(|(key, row)| (*key, &**row)).take_while(move |(key, _)| *key < keys.end)
    }
}

impl From<Vec<(u32, Rc<Row>)>> for Table {
    fn from(mut rows: Vec<(u32, Rc<Row>)>) -> Self {
        rows.sort_unstable_by_key(|(key, _)| *key);
        rows.dedup_by_key(|(key, _)| *key);
        Self(rows)
    }
}
