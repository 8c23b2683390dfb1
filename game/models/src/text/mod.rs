//! The text form of models: its paints, forms, props and gear. See `docs/models.md`.

mod block;
mod line;
mod measure;
mod placing;
mod shape;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use glam::Vec3;
use line::Line;

use crate::part::Paint;
use crate::{Finish, Model};

#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
pub(crate) struct TextError {
    file: String,
    line: usize,
    cause: String,
}

/// Models, each list in order of id.
#[derive(Debug, Default)]
pub(crate) struct Library {
    pub props: Vec<Model>,
    pub gear: Vec<Model>,
}

/// What has been declared so far. A form can only use earlier ones, so none can contain itself.
#[derive(Default)]
struct Workshop<'a> {
    palette: BTreeMap<&'a str, Paint>,
    forms: BTreeMap<&'a str, Form<'a>>,
}

struct Form<'a> {
    /// Each paint that a user of the form may replace, and what it is otherwise.
    roles: block::Roles<'a>,
    body: &'a [Line<'a>],
}

impl Library {
    /// Reads files, each a name and its text, in order.
    pub(crate) fn read(files: &[(&str, &str)]) -> Result<Self, TextError> {
        let lines: Vec<Line> =
            files.iter().flat_map(|(name, text)| Line::split(name, text)).collect();
        let (mut library, mut workshop) = (Self::default(), Workshop::default());
        for block in lines.chunk_by(|_, next| next.is_indented) {
            let (head, body) = (&block[0], &block[1..]);
            match head.words[0] {
                "paint" if body.is_empty() => workshop.declare_paint(head)?,
                "paint" => return Err(body[0].error("a paint has no parts")),
                "form" => workshop.declare_form(head, body)?,
                "prop" => insert(&mut library.props, workshop.model(head, body)?, head)?,
                "gear" => insert(&mut library.gear, workshop.model(head, body)?, head)?,
                word => {
                    return Err(head.error(format!("`{word}` is not paint, form, prop or gear")));
                }
            }
        }
        Ok(library)
    }
}

fn insert(models: &mut Vec<Model>, model: Model, head: &Line) -> Result<(), TextError> {
    match models.binary_search_by(|other| other.id.cmp(&model.id)) {
        Ok(_) => return Err(head.error(format!("`{}` is declared twice", model.id))),
        Err(index) => models.insert(index, model),
    }
    Ok(())
}

impl<'a> Workshop<'a> {
    fn declare_paint(&mut self, line: &Line<'a>) -> Result<(), TextError> {
        let (name, hex, finish) = match line.words[1..] {
            [name, hex] => (name, hex, Finish::Matte),
            [name, hex, "glow"] => (name, hex, Finish::Glow),
            [name, hex, "glass"] => (name, hex, Finish::Glass),
            _ => return Err(line.error("expected `paint NAME #rrggbb [glow|glass]`")),
        };
        let digits = hex.strip_prefix('#').filter(|digits| digits.len() == 6);
        let [_, colour @ ..] = digits
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .ok_or_else(|| line.error(format!("`{hex}` is not a colour like #c8955c")))?
            .to_be_bytes();
        match self.palette.insert(name, Paint { colour, finish }) {
            Some(_) => Err(line.error(format!("`{name}` is declared twice"))),
            None => Ok(()),
        }
    }

    fn declare_form(&mut self, head: &Line<'a>, body: &'a [Line<'a>]) -> Result<(), TextError> {
        let name = *head.words.get(1).ok_or_else(|| head.error("expected `form NAME`"))?;
        let role = |word: &&'a str| {
            let (role, paint) = word.split_once('=').ok_or("expected `ROLE=PAINT`")?;
            Ok((role, self.paint(paint, &[])?))
        };
        let roles: Result<_, String> = head.words[2..].iter().map(role).collect();
        let roles = roles.map_err(|cause| head.error(cause))?;
        // Forms are read afresh at each use; this finds their mistakes even if there is none.
        let form = Form { roles, body };
        self.parts(form.body, Vec3::ONE, &form.roles)?;
        match self.forms.insert(name, form) {
            Some(_) => Err(head.error(format!("`{name}` is declared twice"))),
            None => Ok(()),
        }
    }

    fn model(&self, head: &Line<'a>, body: &[Line<'a>]) -> Result<Model, TextError> {
        let (kind, id, title, sides, is_fixed) = match head.words[..] {
            [kind, id, title, w, h, d] => (kind, id, title, [w, h, d], false),
            [kind, id, title, w, h, d, "fixed"] => (kind, id, title, [w, h, d], true),
            _ => {
                return Err(
                    head.error("expected an id, a \"title\", a width, a height and a depth")
                );
            }
        };
        let size = measure::each(sides, |_, side| measure::number(side)).map(Vec3::from);
        let size = size.map_err(|cause| head.error(cause))?;
        if size.min_element() <= 0.0 || body.is_empty() {
            return Err(head.error("a model needs a size above zero and at least one part"));
        }
        let mut parts = self.parts(body, size, &[])?;
        for part in &mut parts {
            part.place.translation.y += size.y / 2.0;
        }
        let is_prop = kind == "prop";
        Ok(Model {
            id: id.to_owned(),
            title: title.trim_matches('"').to_owned(),
            size,
            is_wearable: is_prop && !is_fixed,
            parts,
            fills_size: is_prop,
        })
    }
}
