//! Limits on how often something may be done.

use std::time::Duration;

/// Takes one turn of an allowance, if there is one to take.
pub(crate) fn take_turn(
    whole_at: &mut Duration,
    now: Duration,
    each: Duration,
    burst: u32,
) -> bool {
    let has_one = *whole_at <= now + each * (burst - 1);
    *whole_at = if has_one { now.max(*whole_at) + each } else { *whole_at };
    has_one
}
