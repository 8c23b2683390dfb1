mod catalogue;
mod glb;
mod misfits;
mod packed;
