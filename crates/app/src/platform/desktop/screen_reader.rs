//! Tells a screen reader what is on the screen, through AccessKit, and turns its requests into input.

use crate::{Accessible, AccessibleRole};
use accesskit::{
    Action, ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, Live, Node,
    NodeId, Role, TreeId, TreeInfo, TreeUpdate,
};
use njin_core::Rect;
use njin_input::{InputEvent, Key, MouseButton};
use njin_render::Screen;
use std::sync::mpsc::{self, Receiver, Sender};
use winit::{event::WindowEvent, event_loop::ActiveEventLoop, window::Window};

/// No control has this id.
const ROOT: NodeId = NodeId(0);

enum Request {
    Listen(bool),
    Act(ActionRequest),
}

/// AccessKit calls these on threads of its own.
struct Handler(Sender<Request>);

impl ActivationHandler for Handler {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        _ = self.0.send(Request::Listen(true));
        None
    }
}

impl ActionHandler for Handler {
    fn do_action(&mut self, request: ActionRequest) {
        _ = self.0.send(Request::Act(request));
    }
}

impl DeactivationHandler for Handler {
    fn deactivate_accessibility(&mut self) {
        _ = self.0.send(Request::Listen(false));
    }
}

pub(super) struct ScreenReader {
    adapter: accesskit_winit::Adapter,
    requests: Receiver<Request>,
    /// What it was last told.
    told: Option<(Vec<Accessible>, Screen)>,
}

impl ScreenReader {
    /// AccessKit must start before the window is shown.
    pub(super) const NEEDS_HIDDEN_WINDOW: bool = true;

    pub(super) fn open(event_loop: &ActiveEventLoop, window: &Window) -> Self {
        let (sender, requests) = mpsc::channel();
        let [a, b, c] = [(); 3].map(|()| Handler(sender.clone()));
        let adapter = accesskit_winit::Adapter::with_direct_handlers(event_loop, window, a, b, c);
        window.set_visible(true);
        Self {
            adapter,
            requests,
            told: None,
        }
    }

    pub(super) fn note(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    pub(super) fn before_frame(&mut self, game: &mut crate::Window, events: &mut Vec<InputEvent>) {
        for request in self.requests.try_iter() {
            match request {
                Request::Listen(listens) => {
                    (game.accessible, self.told) = (listens.then(Vec::new), None)
                }
                Request::Act(request) => {
                    let mut controls = game.accessible.iter().flatten();
                    if let Some(control) = controls.find(|it| node_id(it) == request.target_node) {
                        act(request.action, control, &game.screen, events);
                    }
                }
            }
        }
    }

    pub(super) fn after_frame(&mut self, game: &crate::Window) {
        let Some(controls) = &game.accessible else {
            return;
        };
        if (self.told.as_ref()).is_none_or(|told| (&told.0, told.1) != (controls, game.screen)) {
            (self.adapter).update_if_active(|| tree(game.title(), controls, &game.screen));
            self.told = Some((controls.clone(), game.screen));
        }
    }
}

fn node_id(control: &Accessible) -> NodeId {
    NodeId(control.id.max(1))
}

/// In physical pixels of the window.
fn in_window(rect: Rect, screen: &Screen) -> Rect {
    let (picture, scale) = (screen.picture(), screen.picture().width / screen.size().x);
    Rect::at(picture.min() + rect.min() * scale, rect.size() * scale)
}

/// As input, the request is in replays, and works on whatever the mouse and the keys work on.
fn act(action: Action, control: &Accessible, screen: &Screen, events: &mut Vec<InputEvent>) {
    let middle = in_window(control.rect, screen).center() / screen.scale_factor();
    let button: Option<njin_input::Button> = match action {
        Action::Focus => None,
        Action::Click => Some(MouseButton::Left.into()),
        Action::Increment => Some(Key::Right.into()),
        Action::Decrement => Some(Key::Left.into()),
        _ => return,
    };
    events.push(InputEvent::CursorMoved(middle));
    events.extend(
        button
            .into_iter()
            .flat_map(|it| [InputEvent::down(it), InputEvent::up(it)]),
    );
}

fn tree(title: &str, controls: &[Accessible], screen: &Screen) -> TreeUpdate {
    let mut seen = std::collections::BTreeSet::new();
    // AccessKit panics at an id that comes twice.
    let controls: Vec<_> = controls
        .iter()
        .filter(|it| seen.insert(node_id(it).0))
        .collect();
    let mut root = Node::new(Role::Window);
    root.set_label(title);
    root.set_children(controls.iter().map(|it| node_id(it)).collect::<Vec<_>>());
    let nodes = controls.iter().map(|it| (node_id(it), node(it, screen)));
    TreeUpdate {
        nodes: nodes.chain([(ROOT, root)]).collect(),
        tree: Some(TreeInfo::new(ROOT)),
        tree_id: TreeId::ROOT,
        focus: controls
            .iter()
            .rfind(|it| it.focused)
            .map_or(ROOT, |it| node_id(it)),
    }
}

fn node(control: &Accessible, screen: &Screen) -> Node {
    let (role, actions): (_, &[_]) = match control.role {
        AccessibleRole::Label | AccessibleRole::Announcement => (Role::Label, &[]),
        AccessibleRole::Progress => (Role::ProgressIndicator, &[]),
        AccessibleRole::Button => (Role::Button, &[Action::Focus, Action::Click]),
        AccessibleRole::Toggle(_) => (Role::CheckBox, &[Action::Focus, Action::Click]),
        AccessibleRole::TextField => (Role::TextInput, &[Action::Focus, Action::Click]),
        AccessibleRole::Slider => (
            Role::Slider,
            &[Action::Focus, Action::Increment, Action::Decrement],
        ),
    };
    let (mut node, rect) = (Node::new(role), in_window(control.rect, screen));
    let [min, max] = [rect.min(), rect.max()].map(|corner| corner.as_dvec2());
    node.set_bounds(accesskit::Rect::new(min.x, min.y, max.x, max.y));
    actions.iter().for_each(|&action| node.add_action(action));
    match (role, control.role) {
        // AccessKit takes a label's text from its value.
        (Role::Label, _) => node.set_value(&*control.label),
        // Not every system reads out a slider's text.
        (_, AccessibleRole::Slider | AccessibleRole::Progress) => {
            node.set_label(format!("{} {}", control.label, control.value).trim());
        }
        _ => node.set_label(&*control.label),
    }
    if !control.value.is_empty() {
        node.set_value(&*control.value);
    }
    if !control.description.is_empty() {
        node.set_description(&*control.description);
    }
    match control.role {
        AccessibleRole::Toggle(on) => node.set_toggled(on.into()),
        AccessibleRole::Announcement => node.set_live(Live::Polite),
        _ => {}
    }
    if !control.enabled {
        node.set_disabled();
    }
    node
}

#[cfg(test)]
mod tests {
    use super::*;
    use njin_core::{uvec2, vec2};

    #[test]
    fn a_click_lands_on_the_middle_of_the_control_that_the_tree_describes() {
        let screen = Screen::new(400, 200).with_scale_factor(2.0);
        let screen = screen.with_design_size(Some(uvec2(100, 100)));
        let mut play = Accessible::new(
            7,
            AccessibleRole::Button,
            "Play",
            Rect::new(10.0, 10.0, 20.0, 10.0),
        );
        play.focused = true;
        let update = tree("game", &[play.clone(), play.clone()], &screen);
        assert_eq!((update.nodes.len(), update.focus), (2, NodeId(7)));
        assert_eq!(update.nodes[0].1.label(), Some("Play"));
        assert_eq!(
            update.nodes[0].1.bounds(),
            Some(accesskit::Rect::new(120.0, 20.0, 160.0, 40.0))
        );

        let mut events = Vec::new();
        act(Action::Click, &play, &screen, &mut events);
        assert_eq!(
            events[..2],
            [
                InputEvent::CursorMoved(vec2(70.0, 15.0)),
                InputEvent::down(MouseButton::Left)
            ]
        );
    }
}
