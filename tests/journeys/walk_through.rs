//! The manual's `curl` walk-through, as it is printed.

use crate::office::*;

#[test]
fn the_walk_through_prints_what_the_manual_says() {
    laneway_test_support::walk_through("journeys.md", &demo());
}
