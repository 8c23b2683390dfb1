//! A surface of flat faces, which is what a shape is built into.

use glam::Vec3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shading {
    Flat,
    Smooth,
    /// Each point takes the normal of the first face that it is in, so only the bevels curve.
    Bevelled,
}

/// What a face is to its shape, which decides whether a second paint falls on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Side,
    Stripe,
    End,
}

/// A fan of triangles about its first corner, anticlockwise seen from outside.
#[derive(Clone)]
pub(crate) struct Face {
    pub corners: Vec<usize>,
    pub role: Role,
}

impl Face {
    /// Turns it to look the other way, with the same triangles.
    pub(crate) fn flip(&mut self) {
        self.corners[1..].reverse();
    }
}

pub(crate) struct Shell {
    pub points: Vec<Vec3>,
    pub faces: Vec<Face>,
    pub shading: Shading,
    pub is_closed: bool,
}

impl Shell {
    pub(super) fn new(shading: Shading) -> Self {
        Self { points: Vec::new(), faces: Vec::new(), shading, is_closed: true }
    }

    /// The index of `point`, which is added if it is new.
    fn index(&mut self, point: Vec3) -> usize {
        let found = self.points.iter().rposition(|other| other.distance_squared(point) < 1e-11);
        found.unwrap_or_else(|| {
            self.points.push(point);
            self.points.len() - 1
        })
    }

    pub(super) fn add(&mut self, role: Role, points: impl IntoIterator<Item = Vec3>) {
        let corners = points.into_iter().map(|point| self.index(point)).collect();
        self.faces.push(Face { corners, role });
    }

    /// Adds a face of a shape that surrounds the origin, whichever way round its points come.
    pub(super) fn add_outward(&mut self, points: &[Vec3]) {
        if (points[1] - points[0]).cross(points[2] - points[0]).dot(points[0]) > 0.0 {
            self.add(Role::Side, points.iter().copied());
        } else {
            self.add(Role::Side, points.iter().rev().copied());
        }
    }

    /// Joins each ring to the next. Rings run anticlockwise seen from the last one's end.
    pub(super) fn skin(&mut self, rings: &[Vec<Vec3>], has_ends: bool) {
        let rings: Vec<Vec<usize>> = rings
            .iter()
            .map(|ring| ring.iter().map(|point| self.index(*point)).collect())
            .collect();
        for (lower, upper) in rings.iter().zip(&rings[1..]) {
            for side in 0..lower.len() {
                let next = (side + 1) % lower.len();
                let corners = vec![lower[side], lower[next], upper[next], upper[side]];
                let role = if side % 2 == 0 { Role::Side } else { Role::Stripe };
                self.faces.push(Face { corners, role });
            }
        }
        if has_ends {
            let ends = [rings[0].iter().rev().copied().collect(), rings[rings.len() - 1].clone()];
            self.faces.extend(ends.map(|corners| Face { corners, role: Role::End }));
        }
    }

    /// Splits each end into triangles from its middle, which a star needs as it is not convex.
    pub(super) fn hub_ends(&mut self) {
        for Face { corners, .. } in self.faces.iter_mut().filter(|face| face.role == Role::End) {
            let sum: Vec3 = corners.iter().map(|corner| self.points[*corner]).sum();
            self.points.push(sum / corners.len() as f32);
            corners.push(corners[0]);
            corners.insert(0, self.points.len() - 1);
        }
    }

    /// Each triangle's face and corners.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = (usize, [usize; 3])> {
        self.faces.iter().enumerate().flat_map(|(index, Face { corners, .. })| {
            corners[1..].windows(2).map(move |pair| (index, [corners[0], pair[0], pair[1]]))
        })
    }

    /// Each face's normal, with a length in proportion to its area.
    pub(crate) fn areas(&self) -> Vec<Vec3> {
        let mut areas = vec![Vec3::ZERO; self.faces.len()];
        for (face, corners) in self.triangles() {
            let [a, b, c] = corners.map(|corner| self.points[corner]);
            areas[face] += (b - a).cross(c - a);
        }
        areas
    }

    /// The way that it looks, if it is a single face.
    pub(crate) fn facing(&self) -> Option<Vec3> {
        (self.faces.len() == 1).then(|| self.areas()[0].normalize_or_zero())
    }
}
