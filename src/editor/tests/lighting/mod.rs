//! The panels and the tools that edit and judge the light.

mod atmosphere;
mod direction;
