//! Which finger is on which control, and the actions that they hold.

use super::control::{Kind, TouchControl};
use njin_core::Vec2;
use njin_input::{Input, Touch};
use njin_render::Screen;

/// A finger that came down on a control. It is hidden from the game until it lifts.
#[derive(Clone, Debug)]
struct Finger {
    id: u64,
    /// None once it has slid off a button.
    control: Option<usize>,
    /// In logical pixels of the window.
    at: Vec2,
    /// Whether its control was released under it, as by a change of scene.
    idle: bool,
}

impl Finger {
    fn move_to(&mut self, at: Vec2, controls: &[TouchControl]) {
        let kind = self.control.map(|index| controls[index].kind);
        let under = nearest(controls, at, |control| control.kind != Kind::Stick);
        // A thumb that drifts off a control for directions goes on steering.
        let control = match kind {
            Some(Kind::Stick) => self.control,
            Some(Kind::Pair | Kind::Dpad) => under.or(self.control),
            Some(Kind::Button) | None => under,
        };
        // Steering resumes with any movement. A button must not fire again because a thumb trembles.
        self.idle &= kind == Some(Kind::Button) && control == self.control;
        (self.control, self.at) = (control, at);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Fingers {
    down: Vec<Finger>,
    /// Every action that a control has had, and how far it is pushed. Those of controls that are
    /// gone stay, so that they are released.
    actions: Vec<(String, f32)>,
    /// A copy of the frame's touches, since claiming one changes the input, and whether each has
    /// just come down unclaimed.
    touches: Vec<(Touch, bool)>,
}

impl Fingers {
    pub(super) fn forget(&mut self) {
        self.down.clear();
    }

    /// Where the fingers that work this control are.
    pub(super) fn on(&self, control: usize) -> impl Iterator<Item = Vec2> + Clone {
        let working = move |finger: &&Finger| finger.control == Some(control) && !finger.idle;
        self.down.iter().filter(working).map(|finger| finger.at)
    }

    /// Takes the frame's touches. Unless the controls are `live`, it releases them and takes no
    /// new finger.
    pub(super) fn follow(
        &mut self,
        controls: &[TouchControl],
        input: &mut Input,
        screen: Screen,
        live: bool,
    ) {
        for action in controls.iter().flat_map(|control| &control.actions) {
            if self.actions.iter().all(|(known, _)| known != action) {
                self.actions.push((action.clone(), 0.0));
            }
        }
        for finger in &mut self.down {
            finger.idle |= !live;
        }
        self.touches.clear();
        let is_new = |touch: Touch| touch.just_started && input.touches().any(|free| free == touch);
        let touches = input.unmasked().touches();
        self.touches
            .extend(touches.map(|touch| (touch, is_new(touch))));
        for index in 0..self.touches.len() {
            let (touch, is_new) = self.touches[index];
            let start = to_window(screen, touch.start);
            if let Some(control) = nearest(controls, start, |_| live && is_new) {
                input.claim_touch(touch.id);
                self.down.push(Finger {
                    id: touch.id,
                    control: Some(control),
                    at: start,
                    idle: touch.cancelled,
                });
                // Now, so that a tap shorter than a frame is a press too.
                self.set_actions(controls, input);
            }
            let Some(known) = self.down.iter().position(|finger| finger.id == touch.id) else {
                continue;
            };
            if touch.just_ended {
                self.down.remove(known);
                // Now, so that a finger which lands in the same frame is a new press.
                self.set_actions(controls, input);
            } else if live && touch.delta != Vec2::ZERO {
                self.down[known].move_to(to_window(screen, touch.position), controls);
            }
        }
        self.set_actions(controls, input);
    }

    fn set_actions(&mut self, controls: &[TouchControl], input: &mut Input) {
        for (name, pushed) in &mut self.actions {
            let working = self.down.iter().filter(|finger| !finger.idle);
            let pushes = working.filter_map(|finger| {
                let control = &controls[finger.control?];
                let action = control.actions.iter().position(|action| action == name)?;
                Some(control.pushes(finger.at)[action])
            });
            let strongest = pushes.fold(0.0, f32::max);
            if std::mem::replace(pushed, strongest) != strongest {
                input.set_action(name, strongest);
            }
        }
    }
}

/// Of the controls that pass the test and reach the point, the one whose middle is nearest.
fn nearest(
    controls: &[TouchControl],
    at: Vec2,
    test: impl Fn(&TouchControl) -> bool,
) -> Option<usize> {
    let fitting = controls.iter().enumerate().filter(|(_, it)| test(it));
    let reached = fitting.filter_map(|(index, control)| Some((index, control.reach(at)?)));
    Some(reached.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
}

fn to_window(screen: Screen, point: Vec2) -> Vec2 {
    let picture = screen.picture();
    (picture.min() + point * (picture.width / screen.size().x)) / screen.scale_factor()
}
