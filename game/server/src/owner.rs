//! Leaving a server's files to the user that it runs as, after an errand that was run with `sudo`.

use std::os::unix::fs::{MetadataExt, lchown};
use std::path::Path;

use ph_server::Folders;

/// When this is dropped, what root has written goes to whoever owns the folder.
pub(crate) struct HandBack(pub Folders);

impl Drop for HandBack {
    fn drop(&mut self) {
        let Ok(folder) = self.0.own.join(".").metadata() else { return };
        let written =
            ["players", "ledger", "backups", "server.lock"].map(|name| self.0.own.join(name));
        written
            .iter()
            .chain(self.0.config.as_ref().map(|file| &file.0))
            .for_each(|path| give(path, folder.uid(), folder.gid()));
    }
}

/// It follows no link, and gives away no file that has a name elsewhere too.
fn give(path: &Path, user: u32, group: u32) {
    let Ok(now) = path.symlink_metadata() else { return };
    if now.uid() == 0 && user != 0 && (now.is_dir() || now.nlink() == 1) {
        lchown(path, Some(user), Some(group)).ok();
    }
    if now.is_dir()
        && let Ok(entries) = path.read_dir()
    {
        entries.flatten().for_each(|entry| give(&entry.path(), user, group));
    }
}
