//! A player who is kept out.

use jiff::Timestamp;
use ph_net::Fingerprint;
use ph_protocol::Denial;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written")]
pub struct Ban {
    pub id: Fingerprint,
    /// Only for the owner to know them by.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// With none, it is for good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<Timestamp>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Written {
    Id(Fingerprint),
    InFull {
        id: Fingerprint,
        name: Option<String>,
        until: Option<Timestamp>,
        reason: Option<String>,
    },
}

impl From<Written> for Ban {
    fn from(written: Written) -> Self {
        let (id, name, until, reason) = match written {
            Written::Id(id) => (id, None, None, None),
            Written::InFull { id, name, until, reason } => (id, name, until, reason),
        };
        Self { id, name: name.unwrap_or_default(), until, reason: reason.unwrap_or_default() }
    }
}

impl Ban {
    pub(crate) fn holds_at(&self, now: Timestamp) -> bool {
        self.until.is_none_or(|until| now < until)
    }

    pub(crate) fn length(&self) -> String {
        self.until.map_or("for good".into(), |until| {
            until.strftime("until %Y-%m-%d %H:%M UTC").to_string()
        })
    }

    pub(crate) fn denial(&self) -> Denial {
        Denial::Banned { length: self.length(), reason: self.reason.clone() }
    }
}
