//! For tests: files as they are after a bad download.

/// Digits, signs and extreme bytes make sizes and indices that lie.
const TELLING_BYTES: &[u8] = b"09-e \n\0\xff\x7f";

/// Calls `read` with many copies of `file`, each with a few bytes changed and perhaps cut short.
/// `read` asserts that whatever it accepts is sound.
///
/// No copy may cause a panic, and each refusal must be one short line of printable text. A good
/// share must be refused, or the damage has not reached what the reader looks at.
#[track_caller]
pub fn check<T>(file: &[u8], read: impl Fn(&[u8]) -> anyhow::Result<T>) {
    const COPIES: usize = 300;
    assert!(read(file).is_ok(), "the sound file must load");
    let mut random = fastrand::Rng::with_seed(5);
    let mut refused = 0;
    for _ in 0..COPIES {
        let mut damaged = file.to_vec();
        for _ in 0..random.usize(1..4) {
            let telling = TELLING_BYTES[random.usize(..TELLING_BYTES.len())];
            damaged[random.usize(..file.len())] = [telling, random.u8(..)][random.usize(..2)];
        }
        if random.usize(..4) == 0 {
            damaged.truncate(random.usize(..file.len()));
        }
        if let Err(error) = read(&damaged) {
            let message = format!("{error:#}");
            let is_clear = (9..300).contains(&message.len()) && !message.contains(char::is_control);
            assert!(is_clear, "{message:?}");
            refused += 1;
        }
    }
    assert!(5 * refused > COPIES, "only {refused} copies were refused");
}

#[test]
#[should_panic = "only 0 copies"]
fn a_reader_that_accepts_anything_is_caught() {
    check(b"any file", |_| Ok(()));
}
