//! A map's plan.
#![no_main]

use std::sync::LazyLock;

use ph_content::Library;
use ph_fuzz::sow;

const STARTER: &str = include_str!("../../../map/src/starter.plan");
const MANUAL: &str = include_str!("../../../../docs/plans.md");
const HOME: &str = include_str!("../../../../game/content/assets/maps/ph_home.plan");
const CAMP: &str = include_str!("../../../../game/content/assets/maps/ph_camp.plan");

static LIBRARY: LazyLock<Library> = LazyLock::new(Library::default);

libfuzzer_sys::fuzz_target!(init: sow("plan", seeds()), |text: &str| {
    ph_plans::build(text, &LIBRARY).ok();
});

/// A whole map is slow to build, so these are short plans that have every statement between them.
fn seeds() -> impl Iterator<Item = String> {
    let paragraphs = [HOME, CAMP].into_iter().flat_map(|plan| plan.split("\n\n"));
    let examples = MANUAL.split("```").skip(1).step_by(2);
    paragraphs.chain(examples).map(|more| format!("{STARTER}\n{more}\n"))
}
