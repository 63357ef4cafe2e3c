//! Tests that cross the layers: files as they are found, saves as they are cut off, and pictures on each kind of
//! device.

mod damage;
mod devices;
mod layers;
mod saving;
mod variants;
