//! Waits for sources to change. It polls, which works alike on every system and on network drives.

use rustc_hash::FxHashSet;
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
    let modified = |path: &Path| Path::new(".").join(path).metadata().and_then(|metadata| metadata.modified()).ok();
    let folders: FxHashSet<_> = paths.iter().filter_map(|path| path.parent()).collect();
    let snapshot = || Vec::from_iter(paths.iter().map(PathBuf::as_path).chain(folders.iter().copied()).map(modified));
    let (first, during_build) = (snapshot(), since..=SystemTime::now());
    if first[..paths.len()].iter().flatten().any(|time| during_build.contains(time)) {
        return;
    }
    while snapshot() == first {
        std::thread::sleep(INTERVAL);
    }
}
