mod catalogue;
mod glb;
mod misfits;
