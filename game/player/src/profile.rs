//! What an install keeps of its player: a key, a name, a look, and the servers that it has joined.

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use ph_content::{TextError, text_from};
use ph_net::{Fingerprint, Keypair};
use ph_protocol::Invite;
use ph_rules::{Name, Outfit};
use ph_store::{read_or_make, read_or_set_aside, read_stored, write_stored};
use serde::{Deserialize, Serialize};

const MAX_SERVERS: usize = 200;
const MAX_EXPORT_MEGABYTES: u64 = 1;
const KEY_FILE: &str = "player.key";
const DETAILS_FILE: &str = "profile.json";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Details {
    name: Option<Name>,
    look: Option<Outfit>,
    /// The latest first.
    servers: Vec<KnownServer>,
}

#[derive(Clone, Serialize, Deserialize)]
struct KnownServer {
    address: String,
    key: Fingerprint,
}

/// A whole profile in one file, to take to another machine or a browser.
#[derive(Serialize, Deserialize)]
pub struct ProfileExport {
    key: Keypair,
    profile: Details,
}

impl ProfileExport {
    pub fn read(file: impl Read) -> io::Result<Self> {
        // A parser's own words could have the private key in them.
        let not_one = || {
            io::Error::other(
                "this is not a whole exported profile; make one with Export on the Profile \
                 page, or with `ph export-profile`",
            )
        };
        let text = text_from(file, MAX_EXPORT_MEGABYTES).map_err(|error| match error {
            TextError::Encoding(_) => not_one(),
            error => io::Error::other(error),
        })?;
        let is_damaged = |error: &io::Error| error.kind() == ErrorKind::InvalidData;
        ph_store::decode(&text).map_err(|error| if is_damaged(&error) { not_one() } else { error })
    }

    pub fn id(&self) -> Fingerprint {
        self.key.fingerprint()
    }

    /// No other player's has the same.
    pub fn file_name(&self) -> String {
        format!("profile-{}.json", self.id())
    }

    /// These have the private key in them.
    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        ph_store::encode(self)
    }
}

pub struct Profile {
    pub home: PathBuf,
    pub key: Keypair,
    details: Details,
}

impl Profile {
    /// Makes a key on the first run. A file that cannot be read is an error, and is left as it is.
    pub fn load(home: &Path) -> io::Result<Self> {
        let (key, details) = (
            read_or_make(&home.join(KEY_FILE), Keypair::generate)?,
            read_stored(&home.join(DETAILS_FILE))?,
        );
        Ok(Self { home: home.into(), key, details: details.unwrap_or_default() })
    }

    pub fn name(&self) -> Option<Name> {
        self.details.name
    }

    /// Until one is chosen it follows from the key, so that friends do not all look alike.
    pub fn outfit(&self) -> Outfit {
        let [shirt, hair, beard, ..] =
            *blake3::hash(self.key.fingerprint().to_string().as_bytes()).as_bytes();
        self.details.look.unwrap_or(Outfit::pick([shirt, hair, beard]))
    }

    pub fn set_look(&mut self, name: Option<Name>, outfit: Outfit) -> io::Result<()> {
        (self.details.name, self.details.look) = (name, Some(outfit));
        self.save()
    }

    /// The addresses that have been joined, the latest first.
    pub fn servers(&self) -> impl Iterator<Item = &str> {
        self.details.servers.iter().map(|server| server.address.as_str())
    }

    /// With the key that its host must have: its own, or else the one that the host had last time.
    pub fn with_expected_key(&self, invite: &Invite) -> Invite {
        let known = self.details.servers.iter().find(|server| server.address == invite.address);
        Invite {
            key: invite.key.or(known.map(|server| server.key)),
            address: invite.address.clone(),
        }
    }

    pub fn remember(&mut self, address: &str, key: Fingerprint) -> io::Result<()> {
        self.details.servers.retain(|server| server.address != address);
        self.details.servers.insert(0, KnownServer { address: address.into(), key });
        self.details.servers.truncate(MAX_SERVERS);
        self.save()
    }

    pub fn export(&self) -> ProfileExport {
        ProfileExport { key: self.key.clone(), profile: self.details.clone() }
    }

    /// The player whose key an import would replace, with as much of their profile as can be read.
    pub fn displaced_by(
        home: &Path,
        arriving: &ProfileExport,
    ) -> io::Result<Option<ProfileExport>> {
        let key: Option<Keypair> = unless_damaged(read_stored(&home.join(KEY_FILE)))?;
        let profile = unless_damaged(read_stored(&home.join(DETAILS_FILE)))?.unwrap_or_default();
        Ok(key
            .filter(|key| key.fingerprint() != arriving.id())
            .map(|key| ProfileExport { key, profile }))
    }

    /// Makes `home` that player's. If it was another's, `keep` first gets their export, and they
    /// stay unless it succeeds. A server that is known here keeps the key that it is known by.
    pub fn import(
        home: &Path,
        arriving: ProfileExport,
        keep: impl FnOnce(&ProfileExport) -> io::Result<()>,
    ) -> io::Result<Self> {
        read_or_set_aside::<Keypair>(&home.join(KEY_FILE))?;
        let mut details: Details = read_or_set_aside(&home.join(DETAILS_FILE))?.unwrap_or_default();
        if let Some(displaced) = Self::displaced_by(home, &arriving)? {
            keep(&displaced)?;
            (details.name, details.look) = (None, None);
        }
        let Details { name, look, servers } = arriving.profile;
        (details.name, details.look) = (name.or(details.name), look.or(details.look));
        for server in servers {
            let is_new = details.servers.iter().all(|known| known.address != server.address);
            if is_new && details.servers.len() < MAX_SERVERS {
                details.servers.push(server);
            }
        }
        write_stored(&home.join(KEY_FILE), &arriving.key)?;
        let profile = Self { home: home.into(), key: arriving.key, details };
        profile.save().map(|()| profile)
    }

    fn save(&self) -> io::Result<()> {
        write_stored(&self.home.join(DETAILS_FILE), &self.details)
    }
}

fn unless_damaged<T>(read: io::Result<Option<T>>) -> io::Result<Option<T>> {
    read.or_else(|error| if error.kind() == ErrorKind::InvalidData { Ok(None) } else { Err(error) })
}
