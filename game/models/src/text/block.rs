//! The indented lines of a form or a model, made into parts.

use glam::Vec3;

use super::line::{Line, Options};
use super::placing::Placing;
use super::{Form, TextError, Workshop, measure, shape};
use crate::Finish;
use crate::bounds::Bounds;
use crate::part::{Accent, Paint, Part, Shown};
use crate::shapes::Shape;

/// What a `+` and a `-` multiply a paint by.
const LIGHTER: f32 = 1.1;
const DARKER: f32 = 0.87;
const UNPAINTED: Paint = Paint { colour: [0; 3], finish: Finish::Matte };

pub(super) type Roles<'a> = Vec<(&'a str, Paint)>;

/// A `use` line.
struct Use<'w, 'a> {
    form: &'w Form<'a>,
    roles: Roles<'a>,
    placing: Placing,
    is_trim: bool,
    shown: Option<Shown>,
}

impl<'a> Workshop<'a> {
    /// The parts of `body` in a frame of the given size, about its middle.
    pub(super) fn parts(
        &self,
        body: &[Line<'a>],
        frame: Vec3,
        roles: &[(&str, Paint)],
    ) -> Result<Vec<Part>, TextError> {
        let lists_solids = body.iter().any(|line| line.words[0] == "solid");
        let mut parts = Vec::new();
        for line in body {
            let first = parts.len();
            if line.words[0] == "use" {
                let used =
                    self.read_use(&line.words, frame, roles).map_err(|cause| line.error(cause))?;
                parts.extend(self.used_parts(&used)?);
            } else {
                // Rocks differ from line to line, but not when other models are edited.
                let seed =
                    line.words.iter().take(4).flat_map(|word| word.bytes()).map(u32::from).sum();
                let read = self.read_part(&line.words, seed, frame, roles);
                parts.extend(read.map_err(|cause| line.error(cause))?);
            }
            if lists_solids && line.words[0] != "solid" {
                parts[first..].iter_mut().for_each(|part| part.is_solid = false);
            }
        }
        Ok(parts)
    }

    /// A role or a paint of the palette, lighter for each `+` after it and darker for each `-`.
    pub(super) fn paint(&self, word: &str, roles: &[(&str, Paint)]) -> Result<Paint, String> {
        let name = word.trim_end_matches(['+', '-']);
        let role = roles.iter().find(|(role, _)| *role == name).map(|(_, paint)| paint);
        let mut paint =
            *role.or(self.palette.get(name)).ok_or_else(|| format!("`{name}` is not a paint"))?;
        for sign in word[name.len()..].chars() {
            let factor = if sign == '+' { LIGHTER } else { DARKER };
            paint.colour = paint.colour.map(|level| (f32::from(level) * factor).round() as u8);
        }
        Ok(paint)
    }

    fn read_use(
        &self,
        words: &[&'a str],
        frame: Vec3,
        roles: &[(&str, Paint)],
    ) -> Result<Use<'_, 'a>, String> {
        let name = words.get(1).ok_or("expected `use FORM`")?;
        let form =
            self.forms.get(name).ok_or_else(|| format!("no form `{name}` comes before this"))?;
        let (spans, rest) = match &words[2..] {
            [x, y, z, rest @ ..] if !x.starts_with(char::is_alphabetic) => ([*x, *y, *z], rest),
            rest => (["*"; 3], rest),
        };
        let mut options = Options(rest.to_vec());
        let mut own_roles = form.roles.clone();
        for (role, paint) in &mut own_roles {
            if let Some(word) = options.value(role) {
                *paint = self.paint(word, roles)?;
            }
        }
        let placing = Placing::read(measure::region(spans, frame)?, "y", frame, &mut options)?;
        let (is_trim, shown) = (options.flag("trim"), shown(&mut options));
        options.finish()?;
        Ok(Use { form, roles: own_roles, placing, is_trim, shown })
    }

    fn used_parts(&self, used: &Use<'_, 'a>) -> Result<Vec<Part>, TextError> {
        let mut parts = self.parts(used.form.body, used.placing.size, &used.roles)?;
        for part in &mut parts {
            part.is_solid &= !used.is_trim;
            part.shown = match (part.shown, used.shown) {
                (Shown::Far, Some(Shown::Near)) | (Shown::Near, Some(Shown::Far)) => Shown::Never,
                (Shown::BySize | Shown::Always, Some(shown)) => shown,
                (own, _) => own,
            };
        }
        let placed = used.placing.places.iter().flat_map(|place| {
            parts.iter().map(|part| Part { place: *place * part.place, ..part.clone() })
        });
        Ok(placed.collect())
    }

    fn read_part(
        &self,
        words: &[&str],
        seed: u32,
        frame: Vec3,
        roles: &[(&str, Paint)],
    ) -> Result<Vec<Part>, String> {
        let name = words[0];
        let places = words[1..].iter().take_while(|word| !word.starts_with(char::is_alphabetic));
        let (places, rest) = words[1..].split_at(places.count());
        let (paints, rest) = match rest {
            _ if name == "solid" => (vec![UNPAINTED], rest),
            [paints, rest @ ..] => {
                let paints = paints.split(',').map(|word| self.paint(word, roles));
                (paints.collect::<Result<_, _>>()?, rest)
            }
            [] => return Err("a part needs a paint".into()),
        };
        let mut options = Options(rest.to_vec());
        let (shape, placing) = placed_shape(name, places, seed, frame, &mut options)?;
        let accents = [("ends", Accent::Ends), ("stripe", Accent::Stripes), ("top", Accent::Top)];
        let accent = accents.into_iter().find_map(|(option, accent)| {
            Some(self.paint(options.value(option)?, roles).map(|paint| (accent, paint)))
        });
        let part = Part {
            size: placing.size,
            top: shape::top(&mut options)?,
            place: placing.places[0],
            paint: paints[0],
            accent: accent.transpose()?,
            is_faceted: options.flag("faceted"),
            is_solid: !options.flag("trim") && !matches!(shape, Shape::Patch(_)),
            shown: match name {
                "solid" => Shown::Never,
                _ => shown(&mut options).unwrap_or(Shown::BySize),
            },
            shape,
        };
        options.finish()?;
        let copies = placing.places.into_iter().zip(paints.into_iter().cycle());
        Ok(copies.map(|(place, paint)| Part { place, paint, ..part.clone() }).collect())
    }
}

fn placed_shape(
    name: &str,
    places: &[&str],
    seed: u32,
    frame: Vec3,
    options: &mut Options,
) -> Result<(Shape, Placing), String> {
    if matches!(name, "rod" | "leaf") {
        let path =
            places.iter().map(|word| measure::point(word, frame)).collect::<Result<_, _>>()?;
        let (shape, size) = shape::swept(name, path, options)?;
        let placing = Placing::read(Bounds::centred(Vec3::ZERO, size), "y", frame, options)?;
        return Ok((shape, placing));
    }
    let shape = shape::boxed(name, seed, options)?;
    let spans = places.try_into().map_err(|_| format!("a {name} needs three spans"))?;
    let region = measure::region(spans, frame)?;
    let flat_axes = region.size().cmpeq(Vec3::ZERO).bitmask();
    let axis = match (&shape, flat_axes.count_ones()) {
        (Shape::Patch(_), 1) => ["x", "y", "z"][flat_axes.trailing_zeros() as usize],
        (Shape::Patch(_), _) => return Err(format!("a {name} must be flat on one axis")),
        (_, 0) => "y",
        _ => return Err(format!("a {name} cannot be flat")),
    };
    Ok((shape, Placing::read(region, axis, frame, options)?))
}

fn shown(options: &mut Options) -> Option<Shown> {
    let flags = [("near", Shown::Near), ("far", Shown::Far), ("always", Shown::Always)];
    flags.into_iter().find_map(|(flag, shown)| options.flag(flag).then_some(shown))
}
