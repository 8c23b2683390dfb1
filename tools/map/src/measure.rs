//! `ph-map measure`

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glam::Vec3;
use ph_cli::{Verdict, name_of, unless_closed};
use ph_content::PropKind;
use ph_models::{Detail, GLB_BYTES_MAX, Measured, Mesh, measure_glb, misfits};

use crate::source;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// [default: every prop that the game has]
    #[arg(value_name = "MODEL.glb")]
    model: Option<PathBuf>,
    /// Print only what does not fit its size or its solids, and exit 1 if anything does not
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let models: Vec<(String, Measured)> = match &args.model {
        Some(path) => vec![(name_of(path), read(path).with_context(|| name_of(path))?)],
        None => source::library().props().map(|kind| (kind.id.clone(), as_played(kind))).collect(),
    };
    let mut unfit = 0;
    for (name, Measured { size, solids, mesh }) in &models {
        let faults = misfits(mesh, *size, solids);
        unfit += usize::from(!faults.is_empty());
        let mut say = |line: String| unless_closed(writeln!(out, "{name}: {line}"));
        if !args.check {
            say(format!(
                "{size:.3} m, {} triangles, {} solids",
                mesh.triangles.len(),
                solids.len()
            ))?;
            for [min, max] in solids.iter().filter(|_| args.model.is_some()) {
                say(format!("a solid from {min:.3} to {max:.3}"))?;
            }
        }
        faults.into_iter().try_for_each(say)?;
    }
    if args.check {
        unless_closed(writeln!(out, "{} fit, {unfit} do not", models.len() - unfit))?;
    }
    Ok(if args.check && unfit > 0 { Verdict::Failed } else { Verdict::Fine })
}

fn read(path: &Path) -> Result<Measured> {
    // A byte past the limit is enough for it to be refused.
    let mut bytes = Vec::new();
    File::open(path)?.take(GLB_BYTES_MAX as u64 + 1).read_to_end(&mut bytes)?;
    Ok(measure_glb(&bytes)?)
}

/// The size and solids that the simulation has, with the mesh that is drawn.
fn as_played(kind: &PropKind) -> Measured {
    let own = kind.model.as_deref().and_then(Mesh::unpack);
    let mesh =
        own.or_else(|| Some(ph_models::prop(&kind.id)?.mesh(Detail::Near))).unwrap_or_default();
    let solids = kind
        .solids
        .iter()
        .map(|part| [part.min, part.max].map(|corner| Vec3::from(corner.to_f32())));
    Measured { size: kind.size.to_f32().into(), solids: solids.collect(), mesh }
}
