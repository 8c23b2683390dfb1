//! What an install keeps of its player: a key, a name, and the servers that it has joined.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use ph_content::{TextError, plain, read_text};
use ph_net::{Fingerprint, Keypair};
use ph_rules::Name;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Invite;

const FORMAT: u32 = 1;
const MAX_SERVERS: usize = 200;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u32,
    #[serde(flatten)]
    value: T,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Details {
    name: Option<Name>,
    /// The latest first.
    servers: Vec<KnownServer>,
}

#[derive(Serialize, Deserialize)]
struct KnownServer {
    address: String,
    key: Fingerprint,
}

pub struct Profile {
    pub home: PathBuf,
    pub key: Keypair,
    details: Details,
}

impl Profile {
    /// Makes a key on the first run. A file that cannot be read is an error, and is left as it is.
    pub fn load(home: &Path) -> io::Result<Self> {
        let (key, details) =
            (load_or_make_key(&home.join("player.key"))?, load(&home.join("profile.json"))?);
        Ok(Self { home: home.into(), key, details: details.unwrap_or_default() })
    }

    pub fn name(&self) -> Option<Name> {
        self.details.name
    }

    pub fn set_name(&mut self, name: Name) -> io::Result<()> {
        self.details.name = Some(name);
        self.save()
    }

    /// The addresses that have been joined, the latest first.
    pub fn servers(&self) -> impl Iterator<Item = &str> {
        self.details.servers.iter().map(|server| server.address.as_str())
    }

    /// The key that a host must have: the invite's, or else the one that it had last time.
    pub fn expected_key(&self, invite: &Invite) -> Option<Fingerprint> {
        invite.key.or_else(|| {
            Some(self.details.servers.iter().find(|server| server.address == invite.address)?.key)
        })
    }

    pub fn remember(&mut self, address: &str, key: Fingerprint) -> io::Result<()> {
        self.details.servers.retain(|server| server.address != address);
        self.details.servers.insert(0, KnownServer { address: address.into(), key });
        self.details.servers.truncate(MAX_SERVERS);
        self.save()
    }

    fn save(&self) -> io::Result<()> {
        let path = self.home.join("profile.json");
        write_aside(&path, &self.details)
            .and_then(|file| Ok(file.persist(&path)?))
            .map(drop)
            .map_err(|error| naming(&path, error))
    }
}

/// The key in a file that only its owner can read, which is made if there is none.
pub fn load_or_make_key(path: &Path) -> io::Result<Keypair> {
    if let Some(key) = load(path)? {
        return Ok(key);
    }
    let key = Keypair::generate();
    match write_aside(path, &key).and_then(|file| Ok(file.persist_noclobber(path)?)) {
        Ok(_) => Ok(key),
        // Another window got there first.
        Err(error) => load(path)?.ok_or_else(|| naming(path, error)),
    }
}

fn load<T: DeserializeOwned>(path: &Path) -> io::Result<Option<T>> {
    let text = match read_text(path, 1) {
        Err(TextError::Io(error)) if error.kind() == ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|error| naming(path, error))?,
    };
    match serde_json::from_str(&text).map_err(|error| naming(path, error))? {
        Stored { format: FORMAT, value } => Ok(Some(value)),
        Stored { format, .. } => {
            Err(naming(path, format!("it has format {format}; update the game to read it")))
        }
    }
}

/// A whole file beside `path`, readable by its owner alone, ready to be moved into place.
fn write_aside(path: &Path, value: &impl Serialize) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&serde_json::to_vec_pretty(&Stored { format: FORMAT, value })?)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn naming(path: &Path, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(plain(&format!("{}: {cause}", path.display())))
}
