//! The parts of LDtk's JSON that a game needs, named as in its schema.

use njin_core::Color;
use serde::Deserialize;

fn one() -> f32 {
    1.0
}

fn yes() -> bool {
    true
}

/// Read first and alone, so that the error for an old file names its version instead of a missing field.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an LDtk project")]
pub(super) struct Header {
    pub(super) json_version: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub(super) defs: Definitions,
    pub(super) levels: Vec<Level>,
    pub(super) world_layout: Option<Layout>,
    #[serde(default)]
    pub(super) worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) levels: Vec<Level>,
    pub(super) world_layout: Option<Layout>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Layout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDef>,
    pub(super) entities: Vec<EntityDef>,
    pub(super) tilesets: Vec<TilesetDef>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDef {
    pub(super) uid: i64,
    #[serde(default)]
    pub(super) int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub(super) int_grid_values_groups: Vec<IntGridGroup>,
    #[serde(default)]
    pub(super) parallax_factor_x: f32,
    #[serde(default)]
    pub(super) parallax_factor_y: f32,
    #[serde(default = "yes")]
    pub(super) parallax_scaling: bool,
    #[serde(default)]
    pub(super) tile_pivot_x: f32,
    #[serde(default)]
    pub(super) tile_pivot_y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct IntGridValue {
    pub(super) value: u32,
    pub(super) identifier: Option<String>,
    #[serde(default)]
    pub(super) group_uid: i64,
}

#[derive(Deserialize)]
pub(super) struct IntGridGroup {
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDef {
    pub(super) uid: i64,
    pub(super) tile_render_mode: TileMode,
    #[serde(default = "one")]
    pub(super) tile_opacity: f32,
    /// Top, right, bottom, left.
    #[serde(default)]
    pub(super) nine_slice_borders: Vec<u16>,
}

/// How an entity's tile fills its box.
#[derive(Clone, Copy, Deserialize)]
pub(super) enum TileMode {
    Cover,
    FitInside,
    Repeat,
    Stretch,
    FullSizeCropped,
    FullSizeUncropped,
    NineSlice,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDef {
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) rel_path: Option<String>,
    pub(super) tile_grid_size: u16,
    pub(super) spacing: u16,
    pub(super) padding: u16,
    #[serde(rename = "__cWid")]
    pub(super) columns: u16,
    #[serde(rename = "__cHei")]
    pub(super) rows: u16,
    #[serde(default)]
    pub(super) enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub(super) custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub(super) tile_id: u32,
    pub(super) data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub(super) identifier: String,
    pub(super) iid: String,
    pub(super) world_x: i32,
    pub(super) world_y: i32,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: u32,
    pub(super) px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub(super) background: Color,
    pub(super) bg_rel_path: Option<String>,
    pub(super) bg_pos: Option<String>,
    #[serde(default)]
    pub(super) bg_pivot_x: f32,
    #[serde(default)]
    pub(super) bg_pivot_y: f32,
    #[serde(rename = "__bgPos")]
    pub(super) placement: Option<Placement>,
    #[serde(rename = "__neighbours")]
    pub(super) neighbors: Vec<Neighbor>,
    pub(super) external_rel_path: Option<String>,
    pub(super) field_instances: Vec<Field>,
    /// The top one first.
    pub(super) layer_instances: Option<Vec<Layer>>,
}

/// Where a background image goes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Placement {
    pub(super) crop_rect: [f32; 4],
    pub(super) scale: [f32; 2],
    pub(super) top_left_px: [f32; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Neighbor {
    pub(super) level_iid: String,
    pub(super) dir: String,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum LayerType {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: LayerType,
    #[serde(rename = "__cWid")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: std::num::NonZeroU16,
    #[serde(rename = "__opacity")]
    pub(super) opacity: f32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset_uid: Option<i64>,
    pub(super) layer_def_uid: i64,
    pub(super) visible: bool,
    pub(super) int_grid_csv: Vec<u32>,
    pub(super) auto_layer_tiles: Vec<Tile>,
    pub(super) grid_tiles: Vec<Tile>,
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub(super) px: [i32; 2],
    pub(super) src: [i32; 2],
    #[serde(rename = "f")]
    pub(super) flips: u8,
    #[serde(rename = "a", default = "one")]
    pub(super) alpha: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__pivot")]
    pub(super) pivot: [f32; 2],
    #[serde(rename = "__tags", default)]
    pub(super) tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub(super) tile: Option<TileRect>,
    pub(super) iid: String,
    pub(super) def_uid: i64,
    pub(super) px: [i32; 2],
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TileRect {
    pub(super) tileset_uid: i64,
    pub(super) x: u16,
    pub(super) y: u16,
    pub(super) w: u16,
    pub(super) h: u16,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__value")]
    pub(super) value: serde_json::Value,
}

#[derive(Deserialize)]
pub(super) struct GridPoint {
    pub(super) cx: i32,
    pub(super) cy: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Reference {
    pub(super) entity_iid: String,
}
