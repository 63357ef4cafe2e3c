//! The tables that every ray reads: lamps, occluders, lists and atlas slots.
//!
//! A ray's reads depend on each other, and a GPU answers sooner from a buffer than from a texture. A software driver is the other
//! way round. Each shader that declares such a table has a branch for either.

use bytemuck::Pod;
use std::sync::Arc;

use super::Gpu;
use super::buffer::DynamicBuffer;
use super::record_table::RecordTable;

/// An array of records that grows to hold whatever it is given.
pub enum RayTable<T> {
    Texture(RecordTable<T>),
    Buffer(DynamicBuffer),
}

impl<T: Pod> RayTable<T> {
    pub fn new(gpu: &Gpu, label: &'static str) -> Self {
        if gpu.is_software() {
            Self::Texture(RecordTable::new(gpu, label))
        } else {
            Self::Buffer(DynamicBuffer::storage(gpu, label))
        }
    }

    /// Makes room for `count` records. Returns `true` if the table had to grow, which loses its contents.
    pub fn reserve(&mut self, gpu: &Gpu, count: usize) -> bool {
        match self {
            Self::Texture(table) => table.reserve(gpu, count),
            Self::Buffer(buffer) => buffer.reserve(gpu, (count * size_of::<T>()) as u64),
        }
    }

    /// Writes records from index `start` on. The room must have been reserved.
    pub fn write(&self, gpu: &Gpu, start: usize, records: &[T]) {
        match self {
            Self::Texture(table) => table.write(gpu, start, records),
            Self::Buffer(_) if records.is_empty() => {}
            Self::Buffer(own) => gpu.queue.write_buffer(
                &own.buffer,
                (start * size_of::<T>()) as u64,
                bytemuck::cast_slice(records),
            ),
        }
    }

    /// Writes the GPU's form of `items` from index `start` on. The room must have been reserved.
    pub fn write_from<S>(&self, gpu: &Gpu, start: usize, items: &[S])
    where
        T: for<'a> From<&'a S>,
    {
        match self {
            Self::Texture(table) => table.write(gpu, start, &Vec::from_iter(items.iter().map(T::from))),
            Self::Buffer(buffer) => buffer.write_with(gpu, start..start + items.len(), |writer| {
                items.iter().for_each(|item| writer.push(T::from(item)))
            }),
        }
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        match self {
            Self::Texture(table) => table.binding(),
            Self::Buffer(buffer) => buffer.binding(),
        }
    }
}

/// Remembers which shared lists a table holds, so that a list which has not changed is not uploaded again.
pub struct Resident<S>(Vec<(u32, Arc<Vec<S>>)>);

impl<S> Default for Resident<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S> Resident<S> {
    /// Makes `table` hold `lists`, which come in order with their start indices. `write` uploads one that is missing.
    pub fn sync<T: Pod>(
        &mut self,
        gpu: &Gpu,
        table: &mut RayTable<T>,
        lists: &[(u32, Arc<Vec<S>>)],
        write: impl Fn(&RayTable<T>, usize, &[S]),
    ) {
        if table.reserve(gpu, lists.last().map_or(0, |(start, list)| *start as usize + list.len())) {
            self.0.clear();
        }
        for (start, list) in lists {
            if !self.0.iter().any(|(held_start, held)| held_start == start && Arc::ptr_eq(held, list)) {
                write(table, *start as usize, list);
            }
        }
        lists.clone_into(&mut self.0);
    }
}
