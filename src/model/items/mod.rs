//! The things that are placed on a map and are not cells: lights, zones, triggers, props, volumes, structures, objects and
//! prefab instances.
//!
//! Each kind has one file, which implements [`item::Item`], and one entry in [`item_kinds!`]. Saving,
//! selecting, moving, copying, resizing, undoing, listing and checking are written once, for all kinds.
//! The folder uses only `model`.

pub mod collection;
pub mod instance;
pub mod item;
pub mod light;
pub mod mood;
pub mod object;
pub mod object_type;
pub mod prop;
pub mod structure;
pub mod trigger;
pub mod volume;
pub mod zone;

/// The list of item kinds, each as `module::Type in key`. The key names the kind's list in a map file
/// and its field in [`collection::MapItems`]. The list is passed, in square brackets, to another macro.
macro_rules! item_kinds {
    ($($callback:ident)::+! { $($arguments:tt)* }) => {
        $($callback)::+! { $($arguments)* [
            light::Light in lights,
            zone::Zone in zones,
            structure::Structure in structures,
            object::Object in objects,
            instance::Instance in instances,
                mood::Mood in moods,
                trigger::Trigger in triggers,
                prop::Prop in props,
                volume::Volume in volumes,
        ] }
    };
}
pub(crate) use item_kinds;
