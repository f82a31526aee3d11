//! Where each camera sees a map or a backdrop, and how much of it.

use crate::geometry::{corners, local_point};
use njin_core::{Rect, Transform, Vec2};
use njin_render::{Call, Draw};

/// Where a map or a backdrop is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) at: Transform,
    /// The one camera that sees it there, or `None` for all.
    pub(crate) view: Option<usize>,
}

impl Place {
    pub(crate) fn restrict<K>(self, call: Call<K>) {
        if let Some(view) = self.view {
            call.view(view);
        }
    }
}

/// Lists the places of something at `at`. With parallax, each camera sees it at its own.
pub(crate) fn list_places(
    draw: &Draw,
    at: Transform,
    parallax: Vec2,
    origin: Vec2,
    places: &mut Vec<Place>,
) {
    places.clear();
    if parallax == Vec2::ONE {
        return places.push(Place { at, view: None });
    }
    let views = draw.views();
    places.extend(views.iter().enumerate().map(|(index, view)| {
        let eye = view.screen_to_world(view.viewport().center());
        let position = at.position + (eye - origin) * (1.0 - parallax);
        Place {
            at: Transform { position, ..at },
            view: Some(index).filter(|_| views.len() > 1),
        }
    }));
}

/// The area that each camera which shows `layer` sees, in the local space of the place.
pub(crate) fn seen_areas(draw: &Draw, layer: i16, place: Place) -> impl Iterator<Item = Rect> {
    sights(draw, layer, place).map(|sight| sight.area)
}

/// What one camera sees of a place.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub(crate) view: usize,
    /// In the local space of the place.
    pub(crate) area: Rect,
    /// How many pixels a unit of that space covers, on each axis.
    pub(crate) pixels: Vec2,
}

pub(crate) fn sights(
    draw: &Draw,
    layer: i16,
    Place { at, view: only }: Place,
) -> impl Iterator<Item = Sight> {
    let views = draw
        .views()
        .iter()
        .enumerate()
        .filter(move |(index, view)| {
            view.camera().layers.contains(&layer) && only.is_none_or(|only| only == *index)
        });
    let sights = views.map(move |(index, view)| {
        let [a, b, c, d] = corners(view.visible()).map(|corner| local_point(at, corner));
        Sight {
            view: index,
            area: Rect::from_corners(a, c).union(Rect::from_corners(b, d)),
            pixels: at.scale.abs() * view.scale(),
        }
    });
    sights.filter(|sight| sight.area.max().is_finite())
}
