//! Turns the recorded commands into instances. Frames that are not rendered skip this.

mod outline;
mod text;

pub(crate) use outline::Outliner;

use crate::{
    Blend, Draw, Space, Sprite, Texture, View,
    camera::{affine, bounds_under},
    draw::{
        Arenas, Meshes,
        call::Style,
        figures::{Figure, Mesh, NineSlice, Path, Retained, RoundBox, Stroke},
        main_view,
    },
    instance::{Instance, MeshVertex, blend_flag, emissive_bit, flags, pack_color},
    list::List,
    material::{Geometry, Material, Source},
    order::Order,
    store::Store,
    textures::Textures,
};
use bytemuck::Zeroable;
use njin_core::{
    Color, Rect, Transform, Vec2,
    glam::{BVec2, Vec4},
    vec2,
};

/// Tessellates the commands of the frame. This waits until the cameras are final.
pub(crate) fn tessellate(draw: &mut Draw, outliner: &mut Outliner) {
    let mut store = draw.graphics.lock();
    let screen = View::of_screen(&draw.screen);
    let window = View::of_window(&draw.screen);
    let world = (main_view(&draw.views), draw.visible());
    let mut meshes = std::mem::take(&mut draw.frame.meshes);
    for command in draw.commands.drain(..) {
        let style = &command.style;
        let on_target;
        let (view, visible) = match style.space {
            Space::World => world,
            Space::Screen => (&screen, draw.screen.rect()),
            Space::Window => (&window, draw.screen.unscaled().rect()),
            Space::Target(target) => {
                let Some(size) = store.textures.target_size(target) else {
                    continue;
                };
                on_target = View::of_pixels(size, 1.0);
                (&on_target, on_target.viewport)
            }
        };
        let mut tessellator = Tessellator {
            order: draw.y_sorted.order(style.layer, style.y, style.sequence),
            list: draw.frame.list(style.space),
            meshes: &mut meshes,
            arenas: &draw.arenas,
            views: match style.space {
                Space::World => &draw.views,
                _ => std::slice::from_ref(view),
            },
            culled: 0,
            time: draw.time,
            style,
            view,
            visible,
        };
        tessellator.add(&command.figure, &mut store, outliner);
        let culled = tessellator.culled;
        draw.frame.culled_calls += culled;
    }
    draw.frame.meshes = meshes;
}

/// Makes the instances of one command.
struct Tessellator<'a> {
    style: &'a Style,
    order: Order,
    list: &'a mut List,
    meshes: &'a mut Meshes,
    arenas: &'a Arenas,
    /// The view that text and edges are made sharp for.
    view: &'a View,
    /// Every view that may show the command.
    views: &'a [View],
    visible: Rect,
    culled: usize,
    time: f32,
}

impl Tessellator<'_> {
    fn add(&mut self, figure: &Figure, store: &mut Store, outliner: &mut Outliner) {
        match figure {
            Figure::Box(shape) => self.round_box(shape, &store.textures),
            Figure::Line(line) => self.line(line),
            Figure::Path(path) => self.path(path, outliner),
            Figure::Picture(picture) => self.sprite(&picture.sprite, picture.at, &store.textures),
            Figure::NineSlice(slice) => self.nine_slice(slice, &store.textures),
            Figure::Text(text) => self.text(text, store),
            Figure::Mesh(mesh) => self.mesh(mesh, &store.textures),
            Figure::Batch(batch) => self.batch(batch),
        }
    }

    /// Picks the most zoomed-in view that shows `bounds`, and returns whether it is the only one.
    fn focus(&mut self, bounds: impl FnOnce() -> Rect) -> bool {
        if self.views.len() == 1 {
            return true;
        }
        let (mut bounds, layer) = (bounds(), self.style.layer);
        if let Some(at) = self.style.transform {
            bounds = bounds_under(affine(at), bounds);
        }
        let showing = self
            .views
            .iter()
            .filter(|view| view.camera.layers.contains(&layer) && view.visible().overlaps(bounds));
        let closest = showing
            .clone()
            .max_by(|a, b| a.scale().total_cmp(&b.scale()));
        self.view = closest.unwrap_or(self.view);
        showing.count() == 1
    }

    fn push(&mut self, mut instance: Instance, source: Source, geometry: Geometry) {
        instance.flags |= blend_flag(self.style.blend);
        instance.page |= emissive_bit(self.style.emissive);
        let material = Material {
            source,
            shader: self.style.shader,
            blend: self.style.blend.pipeline_mode(),
            clip: self.style.clip,
            view: self.style.view,
            geometry,
        };
        self.list.push(self.order, instance, &material);
    }

    fn placed(&self, point: Vec2) -> Vec2 {
        self.style.transform.map_or(point, |at| at.apply(point))
    }

    /// How much the call's transform widens a line.
    fn widening(&self) -> f32 {
        (self.style.transform).map_or(1.0, |at| (at.scale.x * at.scale.y).abs().sqrt())
    }

    fn quad(&mut self, mut instance: Instance, source: Source) {
        if let Some(at) = self.style.transform {
            let own = Transform::from(Vec2::from(instance.position)).rotation(instance.rotation);
            let moved = at.then(own.scale(instance.size.into()));
            (instance.position, instance.size) = (moved.position.into(), moved.scale.into());
            instance.rotation = moved.rotation;
            if instance.flags & flags::SHAPE != 0 {
                let lengths = Vec2::from(bytemuck::cast::<_, [f32; 2]>(instance.source));
                // A filled shape stays filled when it is stretched.
                let is_filled = lengths.y >= (moved.scale / at.scale).min_element() * 0.999;
                let [radius, thickness] = (lengths * at.scale.abs().min_element()).to_array();
                let least_side = moved.scale.abs().min_element();
                instance.source =
                    bytemuck::cast([radius, if is_filled { least_side } else { thickness }]);
                instance.size = moved.scale.abs().into();
            }
        }
        self.placed_quad(instance, source);
    }

    fn placed_quad(&mut self, instance: Instance, source: Source) {
        // Soft edges reach a pixel further.
        let seen = self.visible.grown(1.0 / self.view.scale());
        if instance.touches(seen.min(), seen.max()) {
            self.push(instance, source, Geometry::Instances);
        } else {
            self.culled += 1;
        }
    }

    fn round_box(&mut self, shape: &RoundBox, textures: &Textures) {
        let RoundBox {
            rect,
            radius,
            outline,
            rotation,
        } = *shape;
        let least_side = rect.size().min_element();
        let thickness = outline.map_or(least_side, |width| width.min(least_side));
        if thickness <= 0.0 || outline.is_some_and(f32::is_nan) {
            return;
        }
        // Plain rectangles keep hard edges, so that neighbours meet without a seam.
        let turned = rotation != 0.0 || self.style.transform.is_some_and(|at| at.rotation != 0.0);
        let plain = radius <= 0.0 && outline.is_none() && !turned;
        let mut instance = match textures.region(Texture::WHITE) {
            Some(white) if plain => Instance::stretched(rect, white, self.style.color),
            _ => Instance::shape(
                rect,
                radius.min(least_side / 2.0).max(0.0),
                thickness,
                self.style.color,
            ),
        };
        instance.rotation = rotation;
        self.quad(instance, Source::Atlas);
    }

    fn line(&mut self, line: &Stroke) {
        let (from, width) = (self.placed(line.from), line.width * self.widening());
        let along = self.placed(line.to) - from;
        let radius = if line.round { width / 2.0 } else { 0.0 };
        let size = vec2(along.length() + 2.0 * radius, width);
        if size.min_element() > 0.0 {
            let rect = Rect::centered(from + along / 2.0, size);
            let mut instance = Instance::shape(rect, radius, size.min_element(), self.style.color);
            instance.rotation = along.to_angle();
            self.placed_quad(instance, Source::Atlas);
        }
    }

    fn path(&mut self, path: &Path, outliner: &mut Outliner) {
        if !path.outline.is_none_or(|width| width > 0.0) {
            return;
        }
        let points = &self.arenas.points[path.points.clone()];
        self.focus(|| {
            let dots = points.iter().map(|point| Rect::at(*point, Vec2::ZERO));
            let around = dots.reduce(Rect::union).unwrap_or_default();
            around.grown(path.outline.unwrap_or(0.0))
        });
        let pixel = 1.0 / self.view.scale();
        // A line thinner than a pixel is drawn a pixel wide, and fainter.
        let outline = path.outline.map(|width| width * self.widening());
        let faintness = outline.map_or(1.0, |width| (width / pixel).min(1.0));
        let color = self.style.color.alpha(self.style.color.a * faintness);
        outliner.set_points(points.iter().map(|point| self.placed(*point)), path.closed);
        let emit = |corners| {
            self.push(
                Instance::triangle(corners, color),
                Source::Atlas,
                Geometry::Instances,
            );
        };
        match outline {
            None => outliner.fill(pixel, emit),
            Some(width) => outliner.stroke(width.max(pixel), pixel, emit),
        }
    }

    fn sprite(&mut self, sprite: &Sprite, at: Transform, textures: &Textures) {
        if let Some(region) = textures.region(sprite.texture) {
            let sprite = sprite.tint(self.style.color).blend(Blend::Alpha);
            self.quad(Instance::sprite(&at, &sprite, region), Source::of(region));
        }
    }

    fn nine_slice(&mut self, slice: &NineSlice, textures: &Textures) {
        let Some(region) = textures.region(slice.sprite.texture) else {
            return;
        };
        if !slice.rect.max().is_finite() {
            return;
        }
        let whole = slice
            .sprite
            .source
            .unwrap_or(Rect::at(Vec2::ZERO, region.size));
        let (near, far) = (slice.top_left, slice.bottom_right);
        // Corners shrink when the rectangle is too small for them.
        let fit = (slice.rect.size() / (near + far)).min(Vec2::splat(slice.border_scale));
        let cuts = |rect: Rect, scale: Vec2| {
            [
                rect.min(),
                rect.min() + near * scale,
                rect.max() - far * scale,
                rect.max(),
            ]
        };
        let (from, to) = (cuts(whole, Vec2::ONE), cuts(slice.rect, fit));
        let flips = BVec2::new(slice.sprite.flip_x, slice.sprite.flip_y);
        for (column, row) in (0..9).map(|piece| (piece % 3, piece / 3)) {
            let piece = |cuts: [Vec2; 4]| {
                let min = vec2(cuts[column].x, cuts[row].y);
                Rect::at(min, vec2(cuts[column + 1].x, cuts[row + 1].y) - min)
            };
            let (from, to) = (piece(from), piece(to));
            if (from.size().cmpgt(Vec2::ZERO) & to.size().cmpgt(Vec2::ZERO)).all() {
                let sprite = slice.sprite.source(from).origin(Vec2::splat(0.5));
                let mirrored = slice.rect.min() + slice.rect.max() - to.center();
                let centre = Vec2::select(flips, mirrored, to.center());
                let at = Transform::from(centre).scale(to.size() / from.size());
                self.sprite(&sprite, at, textures);
            }
        }
    }

    fn mesh(&mut self, mesh: &Mesh, textures: &Textures) {
        let Some(region) = textures.region(mesh.texture) else {
            return;
        };
        let Meshes { vertices, indices } = &mut *self.meshes;
        let (base, first_index) = (vertices.len() as u32, indices.len() as u32);
        let (tint, at) = (
            Vec4::from(self.style.color.to_array()),
            self.style.transform,
        );
        for vertex in &self.arenas.vertices[mesh.vertices.clone()] {
            let [r, g, b, a] = (Vec4::from(vertex.color.to_array()) * tint).to_array();
            vertices.push(MeshVertex {
                position: at
                    .map_or(vertex.position, |at| at.apply(vertex.position))
                    .into(),
                uv: vertex.uv.into(),
                source: region.texels,
                tint: pack_color(Color::rgba(r, g, b, a)),
                page: region.page | emissive_bit(self.style.emissive),
                flags: region.flags | blend_flag(self.style.blend),
                padding: 0,
            });
        }
        let triangles = self.arenas.indices[mesh.indices.clone()].chunks_exact(3);
        let whole =
            triangles.filter(|corners| corners.iter().all(|i| (*i as usize) < mesh.vertices.len()));
        indices.extend(whole.flatten().map(|index| base + index));
        let geometry = Geometry::Mesh {
            first_index,
            end_index: indices.len() as u32,
        };
        self.push(Instance::zeroed(), Source::of(region), geometry);
    }

    fn batch(&mut self, &Retained { batch, at }: &Retained) {
        let geometry = Geometry::Batch {
            batch,
            at: self.style.transform.map_or(at, |outer| outer.then(at)),
            tint: self.style.color,
            blend: self.style.blend,
            emissive: self.style.emissive,
        };
        self.push(Instance::zeroed(), Source::Atlas, geometry);
    }
}
