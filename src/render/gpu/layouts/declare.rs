//! Declares a struct once in Rust, and generates its WGSL declaration and its table reader from that.

use glam::{IVec2, Mat4, UVec2, UVec4, Vec2, Vec3, Vec4};

/// The size of one texel of a record table: four words.
pub const TEXEL_BYTES: usize = 16;
const WORD_BYTES: usize = 4;

/// The WGSL type of a field.
#[derive(Clone, Copy)]
pub enum WgslType {
    /// A scalar, a vector or a matrix, by its WGSL name.
    Builtin(&'static str),
    Array(&'static WgslType, usize),
    Struct(&'static StructLayout),
}

/// A Rust type that has a counterpart in WGSL.
pub trait ShaderType {
    const WGSL: WgslType;
}

macro_rules! builtin_types {
    ($($type:ty => $name:literal),*) => {
        $(impl ShaderType for $type {
            const WGSL: WgslType = WgslType::Builtin($name);
        })*
    };
}

builtin_types!(f32 => "f32", u32 => "u32", Vec2 => "vec2f", Vec3 => "vec3f", Vec4 => "vec4f");
builtin_types!(UVec2 => "vec2u", UVec4 => "vec4u", IVec2 => "vec2i", Mat4 => "mat4x4f");

impl<T: ShaderType, const N: usize> ShaderType for [T; N] {
    const WGSL: WgslType = WgslType::Array(&T::WGSL, N);
}

impl std::fmt::Display for WgslType {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Builtin(name) => out.write_str(name),
            Self::Array(element, length) => write!(out, "array<{element}, {length}>"),
            Self::Struct(layout) => out.write_str(layout.name),
        }
    }
}

/// How shaders get at a struct.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// In a uniform or storage buffer. The fields must lie where WGSL's alignment rules put them, which a test checks.
    Buffer,
    /// In a record table. The generated `read_NAME(table, index)` decodes it, so any alignment will do.
    Table,
}

/// A struct as Rust lays it out.
pub struct StructLayout {
    /// The struct's name in WGSL.
    pub name: &'static str,
    pub access: Access,
    pub size: usize,
    pub fields: &'static [FieldLayout],
}

/// One field of a [`StructLayout`]. The offset and the size are in bytes.
pub struct FieldLayout {
    pub name: &'static str,
    pub wgsl: WgslType,
    pub offset: usize,
    pub size: usize,
}

impl StructLayout {
    /// The source of the module `generated/NAME`.
    pub fn to_wgsl(&self) -> String {
        let mut source = String::new();
        for field in self.fields {
            if let WgslType::Struct(nested) = field.wgsl {
                source += &format!("#import generated/{}\n", nested.name);
            }
        }
        let fields: String =
            self.fields.iter().map(|field| format!("    {}: {},\n", field.name, field.wgsl)).collect();
        source += &format!("struct {} {{\n{fields}}}\n", self.name);
        if self.access == Access::Table {
            source += &self.table_reader();
        }
        source
    }

    /// The functions that decode one record, from a buffer's element or from a texture. The shader compiler drops the loads of
    /// texels that go unused.
    fn table_reader(&self) -> String {
        let name = self.name;
        let texels = self.size / TEXEL_BYTES;
        let loads: String =
            (0..texels).map(|texel| format!("record_texel(table, start, {texel}u), ")).collect();
        let fields: String =
            self.fields.iter().map(|field| format!("        {},\n", field.decoded())).collect();
        format!(
            "#import common/tables\n\
             alias {name}Texels = array<vec4u, {texels}>;\n\
             fn decode_{name}(texels: {name}Texels) -> {name} {{\nreturn {name}(\n{fields});\n}}\n\
             fn read_{name}(table: Records, index: u32) -> {name} {{\n\
             let start = record_start(index, {texels}u);\nreturn decode_{name}({name}Texels({loads}));\n}}\n"
        )
    }
}

impl FieldLayout {
    /// The expression for this field, in terms of the loaded texels.
    fn decoded(&self) -> String {
        let word = |byte: usize| {
            format!(
                "texels[{}].{}",
                byte / TEXEL_BYTES,
                ['x', 'y', 'z', 'w'][byte % TEXEL_BYTES / WORD_BYTES]
            )
        };
        let words: Vec<String> =
            (self.offset..self.offset + self.size).step_by(WORD_BYTES).map(word).collect();
        match words.as_slice() {
            [only] => format!("bitcast<{}>({only})", self.wgsl),
            _ => format!("bitcast<{}>(vec{}u({}))", self.wgsl, words.len(), words.join(", ")),
        }
    }
}

/// Declares a `Pod` struct that shaders import as `generated/WgslName`.
///
/// With `from(source: Type)` it also implements `From<&Type>`. Each field is then converted from the source's field
/// of the same name, unless it is given a value with `=`. Padding is written out as fields.
macro_rules! gpu_struct {
    (
        $(#[$meta:meta])*
        $name:ident as $wgsl:ident in $access:ident from($source:ident: $source_type:ty) {
            $($(#[$field_meta:meta])* $field:ident: $type:ty $(= $value:expr)?,)*
        }
    ) => {
        gpu_struct! { $(#[$meta])* $name as $wgsl in $access { $($(#[$field_meta])* $field: $type,)* } }

        impl From<&$source_type> for $name {
            #[inline]
            #[allow(clippy::useless_conversion)]
            fn from($source: &$source_type) -> Self {
                Self { $($field: gpu_struct!(@value $source.$field $(= $value)?),)* }
            }
        }
    };
    (
        $(#[$meta:meta])*
        $name:ident as $wgsl:ident in $access:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        const _: () = {
            use $crate::render::gpu::layouts::declare::{Access, FieldLayout, ShaderType, StructLayout, WgslType};

            impl $name {
                pub const LAYOUT: StructLayout = StructLayout {
                    name: stringify!($wgsl),
                    access: Access::$access,
                    size: size_of::<Self>(),
                    fields: &[$(FieldLayout {
                        name: stringify!($field),
                        wgsl: <$type>::WGSL,
                        offset: std::mem::offset_of!(Self, $field),
                        size: size_of::<$type>(),
                    }),*],
                };
            }

            impl ShaderType for $name {
                const WGSL: WgslType = WgslType::Struct(&Self::LAYOUT);
            }
        };
    };
    (@value $source:ident.$field:ident) => { $source.$field.into() };
    (@value $source:ident.$field:ident = $value:expr) => { $value };
}
pub(super) use gpu_struct;
