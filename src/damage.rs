//! For tests: files as they are after a bad download.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Calls `read` with many copies of `file`, each with a few bytes changed and perhaps cut short.
/// Fails if it panics, or if it accepts them all.
pub fn survives(file: &[u8], read: impl Fn(&[u8]) -> bool) {
    assert!(read(file), "the sound file must load");
    // Digits, signs and extreme bytes make sizes and indices that lie.
    let byte = prop_oneof![
        any::<u8>(),
        proptest::sample::select(&b"09-e \n\0\xff\x7f"[..])
    ];
    let damage = (
        prop::collection::vec((any::<Index>(), byte), 0..4),
        any::<Option<Index>>(),
    );
    let config = Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    };
    let refused = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config).run(&damage, |(changes, cut)| {
        let mut damaged = file.to_vec();
        changes
            .into_iter()
            .for_each(|(place, byte)| *place.get_mut(&mut damaged) = byte);
        damaged.truncate(cut.map_or(file.len(), |cut| cut.index(file.len())));
        refused.update(|count| count + usize::from(!read(&damaged)));
        Ok(())
    });
    outcome.unwrap();
    assert!(refused.get() > 0);
}
