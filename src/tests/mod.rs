//! Tests that cross the layers: files as they are found, and saves as they are cut off.

mod damage;
mod layers;
mod saving;
mod variants;
