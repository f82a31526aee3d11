//! The cards, and how one looks.

use crate::{GOLD, INK};
use njin::prelude::*;
use serde::{Deserialize, Serialize};

const SIZE: Vec2 = vec2(156.0, 212.0);
/// How far the card with the focus rises.
const LIFT: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Card {
    Spark,
    Parasol,
    Drum,
}

impl Card {
    pub(crate) fn named(name: &str) -> Result<Self> {
        let mut all = [Self::Spark, Self::Parasol, Self::Drum].into_iter();
        Ok(all
            .find(|card| card.name() == name)
            .ok_or(format!("no card is named {name}"))?)
    }

    /// It finds the card's picture, `art/NAME.png`, and its words, `card-NAME`.
    fn name(self) -> &'static str {
        match self {
            Self::Spark => "spark",
            Self::Parasol => "parasol",
            Self::Drum => "drum",
        }
    }

    pub(crate) fn power(self) -> i32 {
        match self {
            Self::Spark => 3,
            Self::Parasol => 4,
            Self::Drum => 6,
        }
    }

    /// Shows it in a menu, and returns whether it was chosen.
    pub(crate) fn widget(self, ui: &mut Widgets, ctx: &mut Context) -> Result<bool> {
        let (frame, picture) = self.textures(ctx)?;
        let title = ctx.locale.text(format!("card-{}", self.name()));
        let about = ctx.locale.text(format!("card-{}.about", self.name()));
        let size = SIZE + vec2(8.0, LIFT + 8.0);
        let response = ui.custom(&title, size, &mut ctx.draw, |draw, it| {
            let lift = if it.focused { -LIFT } else { LIFT } / 2.0;
            draw.with_transform(it.rect.center() + vec2(0.0, lift), |draw| {
                if it.focused {
                    draw.rect(Rect::at(-SIZE / 2.0, SIZE).grown(3.0), GOLD)
                        .radius(16.0);
                }
                draw.sprite(frame, Vec2::ZERO);
                draw.sprite(picture, vec2(0.0, -14.0));
                draw.text(&title, vec2(0.0, -83.0))
                    .size(21.0)
                    .bold()
                    .color(INK)
                    .centered();
                let about = draw.markup(about.arg("power", self.power()), vec2(0.0, 72.0));
                about.size(16.0).wrap(130.0).color(INK).centered();
            });
        });
        Ok(response.activated)
    }

    /// Puts it in the world, where it can be tweened.
    pub(crate) fn spawn(self, ctx: &mut Context, at: Vec2) -> Result<Entity> {
        let (frame, picture) = self.textures(ctx)?;
        let title = Text::translated(format!("card-{}", self.name()));
        let title = title.size(21.0).bold(true).color(INK);
        let card = ctx
            .world
            .spawn((Transform::from(at), Sprite::new(frame), Interpolated::new()));
        ctx.world.spawn((
            Transform::at(0.0, -14.0),
            Sprite::new(picture).layer(1),
            ChildOf(card),
        ));
        ctx.world
            .spawn((Transform::at(0.0, -83.0), title.layer(1), ChildOf(card)));
        Ok(card)
    }

    fn textures(self, ctx: &mut Context) -> Result<(Texture, Texture)> {
        let picture = ctx.assets.texture(format!("art/{}.png", self.name()))?;
        Ok((ctx.assets.texture("art/card.png")?, picture))
    }
}
