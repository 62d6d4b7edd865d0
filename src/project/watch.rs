//! Waits for sources to change. It polls, which works alike on every system and on network drives.

use rustc_hash::FxHashSet;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(100);
/// The clock that dates files may be this far behind.
const TICK: Duration = Duration::from_millis(20);

/// Waits until every change from now on will be dated after the time that it gives.
pub(crate) fn settle() -> SystemTime {
    let since = SystemTime::now();
    std::thread::sleep(TICK);
    since
}

/// Returns once one of the paths or their folders differs from now, or at once if a file is newer than `since`.
pub(crate) fn wait_for_change(paths: &FxHashSet<PathBuf>, since: SystemTime) {
    let changed = |path: &Path| last_change(&Path::new(".").join(path).metadata().ok()?);
    let folders: FxHashSet<_> = paths.iter().filter_map(|path| path.parent()).collect();
    let snapshot = || Vec::from_iter(paths.iter().map(PathBuf::as_path).chain(folders.iter().copied()).map(changed));
    let (first, during_build) = (snapshot(), since..=SystemTime::now());
    if first[..paths.len()].iter().flatten().any(|time| during_build.contains(time)) {
        return;
    }
    while snapshot() == first {
        std::thread::sleep(INTERVAL);
    }
}

/// A file that is moved into place keeps the date of its contents, but its status changes.
#[cfg(unix)]
fn last_change(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    Some(SystemTime::UNIX_EPOCH + Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?))
}

#[cfg(not(unix))]
fn last_change(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::{fs, sync::mpsc, thread};

    #[test]
    fn sees_an_old_file_that_was_moved_in_during_the_build() {
        let folder = std::env::temp_dir().join(format!("shaderc-rs-watch-{}", std::process::id()));
        let (old, source) = (folder.join("old"), folder.join("source"));
        fs::create_dir_all(&folder).unwrap();
        fs::File::create(&old).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        thread::sleep(TICK);
        let since = settle();
        fs::rename(old, &source).unwrap();
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            wait_for_change(&FxHashSet::from_iter([source]), since);
            sender.send(())
        });
        let seen = receiver.recv_timeout(Duration::from_secs(30));
        fs::remove_dir_all(folder).unwrap();
        assert_eq!(seen, Ok(()));
    }
}
