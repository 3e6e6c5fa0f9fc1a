//! For tests: files as they are after a bad download.

/// Digits, signs and extreme bytes make sizes and indices that lie.
const TELLING_BYTES: &[u8] = b"09-e \n\0\xff\x7f";

/// Calls `read` with many copies of `file`, each with a few bytes changed and perhaps cut short.
/// Fails if it panics, or if it accepts them all.
pub fn survives(file: &[u8], read: impl Fn(&[u8]) -> bool) {
    assert!(read(file), "the sound file must load");
    let mut random = fastrand::Rng::with_seed(5);
    let mut refused = 0;
    for _ in 0..300 {
        let mut damaged = file.to_vec();
        for _ in 0..random.usize(0..4) {
            let telling = TELLING_BYTES[random.usize(..TELLING_BYTES.len())];
            damaged[random.usize(..file.len())] = if random.bool() {
                telling
            } else {
                random.u8(..)
            };
        }
        if random.bool() {
            damaged.truncate(random.usize(..file.len()));
        }
        refused += usize::from(!read(&damaged));
    }
    assert!(refused > 0);
}
