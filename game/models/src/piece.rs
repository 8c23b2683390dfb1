//! Parts built in the model's frame, and joined into one mesh.

use glam::{Mat3, Vec3};

use crate::bounds::Bounds;
use crate::part::{Accent, Part};
use crate::shapes::{Face, Role, Shading, Shape, Shell};
use crate::{Detail, Finish, Mesh, Vertex};

/// How far a part stands proud of an earlier one that it would be flush with, lest they flicker.
const LIFT: f32 = 0.002;
/// Faces that meet at less than about 65 degrees are shaded as one curve.
const CREASE_COSINE: f32 = 0.42;
/// A face counts as the top if it is within about 35 degrees of level.
const TOP_COSINE: f32 = 0.82;
/// A round part wider than this is given a cross of two solids, as its corners would be felt.
const WIDE_ROUND: f32 = 0.7;

pub(crate) struct Piece<'a> {
    pub part: &'a Part,
    pub bounds: Bounds,
    shell: Shell,
}

impl<'a> Piece<'a> {
    pub(crate) fn new(part: &'a Part, detail: Detail) -> Self {
        let mut shell = part.shape.build(part.size, part.top, detail);
        for point in &mut shell.points {
            *point = part.place.transform_point3(*point);
        }
        if part.place.matrix3.determinant() < 0.0 {
            shell.faces.iter_mut().for_each(Face::flip);
        }
        Self { part, bounds: Bounds::around(shell.points.iter().copied()), shell }
    }

    pub(crate) fn stretch(&mut self, from: Bounds, to: Bounds) {
        self.shell.points.iter_mut().for_each(|point| *point = from.carry(*point, to));
        self.bounds = Bounds::around(self.shell.points.iter().copied());
    }

    pub(crate) fn solids(&self) -> Vec<Bounds> {
        let size = self.bounds.size();
        let scaled = |share: Vec3| Bounds::centred(self.bounds.centre(), size * share);
        let is_wide = self.part.size.x.min(self.part.size.z) > WIDE_ROUND;
        match &self.part.shape {
            Shape::Rock { sunk, .. } => {
                let core = scaled(Vec3::splat(0.8));
                let base = if *sunk > 0.0 { self.bounds.min.y } else { core.min.y };
                vec![core.with(core.min.with_y(base))]
            }
            Shape::Lathe(lathe) if lathe.is_round() && is_wide => {
                let axis = self.part.place.transform_vector3(Vec3::Y).abs().max_position();
                let narrowed = |across: usize| scaled(1.0 - Vec3::AXES[across % 3] * 0.38);
                vec![narrowed(axis + 1), narrowed(axis + 2)]
            }
            _ => vec![self.bounds],
        }
    }

    /// Moves each side that is flush with the same side of an earlier piece just past it.
    fn lift_sides_over(&mut self, earlier: &[Piece]) {
        let rivals: Vec<Bounds> = earlier
            .iter()
            .filter(|other| self.clashes_with(other))
            .map(|other| other.bounds)
            .collect();
        let flipped = |bounds: &Bounds| Bounds { min: -bounds.max, max: -bounds.min };
        let max = [0, 1, 2].map(|axis| clear_level(self.bounds, rivals.iter().copied(), axis));
        let min = [0, 1, 2]
            .map(|axis| -clear_level(flipped(&self.bounds), rivals.iter().map(flipped), axis));
        self.stretch(self.bounds, Bounds { min: min.into(), max: max.into() });
    }

    /// Moves a single face off all that it lies on, at whatever slant.
    fn lift_face_over(&mut self, earlier: &[Piece], facing: Vec3) {
        let (across, along) = facing.any_orthonormal_pair();
        let turn = Mat3::from_cols(across, along, facing).transpose();
        let seen =
            |piece: &Piece| Bounds::around(piece.shell.points.iter().map(|point| turn * *point));
        let lift = clear_level(seen(self), earlier.iter().map(seen), 2) - seen(self).max.z;
        self.stretch(
            self.bounds,
            Bounds::centred(self.bounds.centre() + facing * lift, self.bounds.size()),
        );
    }

    fn clashes_with(&self, other: &Piece) -> bool {
        self.part.paint != other.part.paint || self.part.accent.or(other.part.accent).is_some()
    }

    /// Whether a triangle is out of sight inside this piece. What is behind every face of a closed
    /// shell is inside it, convex or not.
    fn buries(&self, corners: [Vec3; 3], areas: &[Vec3]) -> bool {
        const SLACK: f32 = 1e-4;
        let is_behind = |(face, area): (&Face, &Vec3), point: Vec3| {
            (point - self.shell.points[face.corners[0]]).dot(area.normalize_or_zero()) <= SLACK
        };
        self.shell.is_closed
            && self.part.paint.finish != Finish::Glass
            && corners.iter().all(|point| self.bounds.grown(SLACK).contains(*point))
            && corners
                .iter()
                .all(|point| self.shell.faces.iter().zip(areas).all(|face| is_behind(face, *point)))
    }

    fn vertex(&self, face: usize, corner: usize, areas: &[Vec3]) -> Vertex {
        let flat = areas[face].normalize_or_zero();
        let faces = self.shell.faces.iter().zip(areas);
        let mut around = faces.filter(|(face, _)| face.corners.contains(&corner)).map(|(_, a)| *a);
        let normal = match self.shell.shading {
            _ if self.part.is_faceted => flat,
            Shading::Flat => flat,
            Shading::Bevelled => around.next().unwrap_or(flat),
            Shading::Smooth => {
                around.filter(|area| area.normalize_or_zero().dot(flat) > CREASE_COSINE).sum()
            }
        };
        let paint = match (self.part.accent, self.shell.faces[face].role) {
            (Some((Accent::Ends, paint)), Role::End) => paint,
            (Some((Accent::Stripes, paint)), Role::Stripe) => paint,
            (Some((Accent::Top, paint)), _) if flat.y > TOP_COSINE => paint,
            _ => self.part.paint,
        };
        Vertex {
            position: self.shell.points[corner],
            normal: normal.normalize_or(Vec3::Y),
            colour: paint.colour,
            finish: paint.finish,
        }
    }
}

/// The least level, from its own upwards, at which the high side of `own` is flush with no rival's.
fn clear_level(own: Bounds, rivals: impl Iterator<Item = Bounds>, axis: usize) -> f32 {
    let overlaps = |rival: &Bounds| {
        let shared = rival.intersection(own).size();
        shared[(axis + 1) % 3].min(shared[(axis + 2) % 3]) > 1e-4
    };
    let mut levels: Vec<f32> = rivals.filter(overlaps).map(|rival| rival.max[axis]).collect();
    levels.sort_by(f32::total_cmp);
    levels.into_iter().fold(own.max[axis], |level, rival| {
        if (level - rival).abs() < LIFT * 0.9 { rival + LIFT } else { level }
    })
}

pub(crate) fn assemble(mut pieces: Vec<Piece>) -> Mesh {
    for index in 0..pieces.len() {
        let (earlier, rest) = pieces.split_at_mut(index);
        match rest[0].shell.facing() {
            Some(facing) => rest[0].lift_face_over(earlier, facing),
            None => rest[0].lift_sides_over(earlier),
        }
    }
    let areas: Vec<Vec<Vec3>> = pieces.iter().map(|piece| piece.shell.areas()).collect();
    let mut mesh = Mesh::default();
    for (index, piece) in pieces.iter().enumerate() {
        let first_vertex = mesh.vertices.len();
        for (face, corners) in piece.shell.triangles() {
            let [a, b, c] = corners.map(|corner| piece.shell.points[corner]);
            let area = (b - a).cross(c - a);
            // Tested just off its surface, so that a face pressed against another piece goes too.
            let outside = [a, b, c].map(|point| point + area.normalize_or_zero() * LIFT / 4.0);
            let is_buried =
                |other: usize| other != index && pieces[other].buries(outside, &areas[other]);
            if area.length() > 1e-8 && !(0..pieces.len()).any(is_buried) {
                let vertices = corners.map(|corner| piece.vertex(face, corner, &areas[index]));
                let triangle =
                    vertices.map(|vertex| share(&mut mesh.vertices, first_vertex, vertex));
                mesh.triangles.push(triangle);
            }
        }
    }
    mesh
}

/// The index of `vertex`, which is added unless it is there already at or after `first`.
fn share(vertices: &mut Vec<Vertex>, first: usize, vertex: Vertex) -> u32 {
    if let Some(offset) = vertices[first..].iter().position(|other| *other == vertex) {
        return (first + offset) as u32;
    }
    vertices.push(vertex);
    vertices.len() as u32 - 1
}
