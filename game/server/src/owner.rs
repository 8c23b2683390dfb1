//! Leaving a server's files to the user that it runs as, after an errand that was run with `sudo`.
//!
//! The errand cannot just become that user: systemd keeps its folder where only root can get to it.

use std::os::unix::fs::{MetadataExt, lchown};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use ph_cli::name_of;
use ph_server::Folders;

/// When this is dropped, what root has written goes to whoever owns the folder.
pub(crate) struct HandBack {
    written: Vec<PathBuf>,
    user: u32,
    group: u32,
}

impl HandBack {
    /// `None` unless root is at work in another user's folder.
    pub(crate) fn of(folders: &Folders) -> Result<Option<Self>> {
        let is_anothers = |folder: &std::fs::Metadata| folder.uid() != 0;
        let folder = folders.own.join(".").metadata().ok().filter(is_anothers);
        let Some(folder) = folder.filter(|_| rustix::process::geteuid().is_root()) else {
            return Ok(None);
        };
        let written = folders.of_the_clerk();
        refuse_links(&written)?;
        Ok(Some(Self { written, user: folder.uid(), group: folder.gid() }))
    }
}

impl Drop for HandBack {
    /// It follows no link, and gives away no file that has a name elsewhere too.
    fn drop(&mut self) {
        for path in self.written.iter().flat_map(|path| all_under(path)) {
            let Ok(now) = path.symlink_metadata() else { continue };
            if now.uid() == 0 && (now.is_dir() || now.nlink() == 1) {
                lchown(path, Some(self.user), Some(self.group)).ok();
            }
        }
    }
}

/// Whoever owns the folder could point one at a file of root's, and have that overwritten.
fn refuse_links(paths: &[PathBuf]) -> Result<()> {
    match paths.iter().flat_map(|path| all_under(path)).find(|path| path.is_symlink()) {
        Some(link) => bail!(
            "{} is a link in another user's folder, which root will not follow; remove it, or run this as that user",
            name_of(&link)
        ),
        None => Ok(()),
    }
}

/// The path itself too.
fn all_under(path: &Path) -> Vec<PathBuf> {
    let entries = path.read_dir().ok().filter(|_| !path.is_symlink()).into_iter().flatten();
    entries.flatten().flat_map(|entry| all_under(&entry.path())).chain([path.into()]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_link_at_any_depth_is_refused_by_name() {
        let folder = tempfile::tempdir().unwrap();
        let (paths, deep) = ([folder.path().into()], folder.path().join("backups/1"));
        std::fs::create_dir_all(&deep).unwrap();
        super::refuse_links(&paths).unwrap();
        std::os::unix::fs::symlink("elsewhere", deep.join("players.json")).unwrap();
        let told = super::refuse_links(&paths).unwrap_err().to_string();
        assert!(told.contains("players.json is a link"), "{told}");
    }
}
