//! Windows cannot rename or delete a file while another program has it open, as virus scanners,
//! indexers and cloud drives do for a moment after each write.

use std::{io, thread, time::Duration};

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

/// In milliseconds. A second in all, which a file that is really forbidden costs too.
const PAUSES: [u64; 10] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512];

/// Runs a rename or a delete, and on Windows repeats it while the file is in use.
pub(crate) fn while_in_use<T>(attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let pauses = if cfg!(windows) { &PAUSES[..] } else { &[] };
    retry(pauses, attempt)
}

fn retry<T>(pauses: &[u64], mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for &pause in pauses {
        let outcome = attempt();
        match outcome.as_ref().err().and_then(io::Error::raw_os_error) {
            Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION) => {
                thread::sleep(Duration::from_millis(pause))
            }
            _ => return outcome,
        }
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last error, if any, and how many of `errors` were not reached.
    fn after(errors: &[i32]) -> (Option<i32>, usize) {
        let mut errors = errors.iter().copied().map(io::Error::from_raw_os_error);
        let outcome = retry(&[0, 0], || errors.next().map_or(Ok(()), Err));
        (outcome.err().and_then(|it| it.raw_os_error()), errors.len())
    }

    #[test]
    fn only_a_file_in_use_is_tried_again_and_not_for_ever() {
        assert_eq!(after(&[5, 32]), (None, 0));
        assert_eq!(after(&[5, 5, 32, 5]), (Some(32), 1));
        assert_eq!(after(&[2, 5]), (Some(2), 1));
    }
}
