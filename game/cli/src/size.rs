//! The size of a picture, as a flag gives it.

const SIDES: std::ops::RangeInclusive<u32> = 64..=4096;

pub fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side) && side % 2 == 0);
    let size =
        text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("give a width and a height that are even and from 64 to 4096, such as 1280x720")
}
