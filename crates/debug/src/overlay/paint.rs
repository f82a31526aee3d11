//! Lays the panels out down one side of the window.

use super::{
    Overlay,
    frame_times::{FrameTimes, HISTORY},
    table::{Entry, Row},
};
use crate::painter::{
    self, ACCENT, BAD, DIM, FONT_SIZE, GAP, GOOD, LINE, Letterbox, PanelPainter, TEXT, WARNING,
};
use njin_core::{Color, Rect, Vec2, vec2};
use njin_input::Input;
use njin_render::Draw;

const WIDTH: f32 = 300.0;
const FPS_ALONE_WIDTH: f32 = 72.0;
const GRAPH_TOP: f32 = 24.0;
const GRAPH_HEIGHT: f32 = 30.0;
/// The frame length at 60 FPS, which the graph marks at half its height.
const BUDGET_MS: f32 = 1e3 / 60.0;
/// With room for fewer rows under the other panels, the table goes beside them.
const MIN_ROWS: f32 = 8.0;
const ROWS_PER_NOTCH: f32 = 3.0;
/// From the right of the table to the ends of its columns: name, time, share and calls.
const COLUMNS: [f32; 4] = [120.0, 80.0, 38.0, 4.0];

pub(super) fn overlay(overlay: &mut Overlay, draw: &mut Draw, input: &Input, on_left: bool) {
    let window = painter::window(draw.screen());
    let left_edge = |width: f32, inset: f32| {
        let from_right = (window.width - inset - width).floor().max(inset);
        if on_left { inset } else { from_right }
    };
    if !overlay.detailed {
        let left = left_edge(FPS_ALONE_WIDTH, GAP);
        let area = Rect::new(left, GAP, FPS_ALONE_WIDTH, LINE + 2.0 * GAP);
        let mut panel = PanelPainter::panel(draw, area);
        let fps = format_args!("{:.0} FPS", overlay.frame_times.fps());
        panel.right(fps, vec2(panel.width(), 0.0), TEXT);
        return;
    }
    let mut top = GAP;
    let mut stack = |height: f32| {
        let area = Rect::new(left_edge(WIDTH, GAP), top, WIDTH, height + 2.0 * GAP);
        top = area.max().y + GAP / 2.0;
        area
    };
    let area = stack(GRAPH_TOP + GRAPH_HEIGHT);
    fps(PanelPainter::panel(draw, area), &overlay.frame_times);
    frame(PanelPainter::panel(draw, stack(3.0 * LINE)), overlay);
    driver(PanelPainter::panel(draw, stack(3.0 * LINE)), overlay);

    let rows_from = |top: f32| ((window.height - top - 3.0 * GAP) / LINE).floor().max(1.0);
    let corner = if rows_from(top) < MIN_ROWS && window.width > 2.0 * (WIDTH + GAP) {
        vec2(left_edge(WIDTH, WIDTH + 1.5 * GAP), GAP)
    } else {
        vec2(left_edge(WIDTH, GAP), top)
    };
    let rows = &overlay.table.rows;
    let fitting = rows_from(corner.y).min(rows.len() as f32);
    let area = Rect::at(corner, vec2(WIDTH, fitting * LINE + 2.0 * GAP));
    let letterbox = Letterbox::of(draw.screen());
    if (input.cursor()).is_some_and(|cursor| area.contains(letterbox.point(cursor))) {
        overlay.scroll -= input.wheel().y * ROWS_PER_NOTCH;
    }
    overlay.scroll = overlay.scroll.max(0.0).min(rows.len() as f32 - fitting);
    let first = overlay.scroll as usize;
    profile(PanelPainter::panel(draw, area), rows, first, fitting);
}

fn frame_time_color(milliseconds: f32) -> Color {
    match milliseconds / BUDGET_MS {
        ..1.1 => GOOD,
        ..2.1 => WARNING,
        _ => BAD,
    }
}

fn fps(mut panel: PanelPainter, times: &FrameTimes) {
    let (mean, worst) = (times.mean_ms(), times.worst_ms());
    let fps = format_args!("{:.0} FPS", times.fps());
    panel.text(fps, vec2(0.0, -2.0), 18.0, frame_time_color(mean));
    let lengths = format_args!("{mean:.1} ms, worst {worst:.1}");
    panel.right(lengths, vec2(panel.width(), 3.0), DIM);

    let graph = Rect::new(0.0, GRAPH_TOP, panel.width(), GRAPH_HEIGHT);
    panel.fill(graph, Color::WHITE.alpha(0.05));
    let step = (graph.width / HISTORY as f32).floor();
    let left = graph.width - step * HISTORY as f32;
    for (index, length) in times.history.into_iter().enumerate() {
        let height = (length / BUDGET_MS / 2.0).min(1.0) * GRAPH_HEIGHT;
        let corner = vec2(left + index as f32 * step, graph.max().y - height);
        let color = frame_time_color(length).alpha(0.75);
        panel.fill(Rect::at(corner, vec2(step, height)), color);
    }
    let budget = Rect::new(left, graph.center().y, graph.width - left, 1.0);
    panel.fill(budget, Color::WHITE.alpha(0.3));
    let label = format_args!("{BUDGET_MS:.1} ms");
    panel.text(label, vec2(5.0, budget.y - 6.0), 10.0, DIM);
}

fn frame(mut panel: PanelPainter, overlay: &Overlay) {
    let column = (panel.width() - 3.0 * GAP) / 2.0;
    for (index, (name, count)) in overlay.counts.into_iter().enumerate() {
        let place = vec2((index % 2) as f32, (index / 2) as f32);
        let at = place * vec2(column + 3.0 * GAP, LINE);
        panel.text(name, at, FONT_SIZE, DIM);
        panel.right(count, at + Vec2::X * column, TEXT);
    }
}

fn driver(mut panel: PanelPainter, overlay: &Overlay) {
    const INDENT: f32 = 56.0;
    for (index, (name, value)) in overlay.driver().into_iter().enumerate() {
        let y = index as f32 * LINE;
        panel.text(name, vec2(0.0, y), FONT_SIZE, DIM);
        panel.text(value, vec2(INDENT, y), FONT_SIZE, TEXT);
    }
}

fn profile(mut panel: PanelPainter, rows: &[Row], first: usize, fitting: f32) {
    let lines = (0..fitting as usize).map(|index| index as f32 * LINE);
    let placed = lines.zip(&rows[first..]);
    for (y, row) in placed.clone() {
        match row {
            Row::Entry(entry) => figures(&mut panel, entry, y),
            Row::Heading(heading) => {
                panel.text(heading, vec2(0.0, y + 2.0), 10.0, ACCENT);
                for (title, end) in ["ms", "%", "calls"].into_iter().zip(&COLUMNS[1..]) {
                    panel.right(title, vec2(panel.width() - end, y), ACCENT);
                }
            }
        }
    }
    let seen = fitting / rows.len() as f32;
    if seen < 1.0 {
        let (top, height) = (first as f32 * seen * LINE, fitting * seen * LINE);
        panel.fill(Rect::new(panel.width() + 1.0, top, 2.0, height), DIM);
    }
    // The names go last and together, since each change of clip is another batch.
    panel.cut_off_at(panel.width() - COLUMNS[0]);
    for (y, row) in placed {
        if let Row::Entry(entry) = row {
            panel.text_with_note(&entry.name, &entry.owner, vec2(GAP, y), text_color(entry));
        }
    }
}

fn text_color(entry: &Entry) -> Color {
    if entry.calls > 0.0 { TEXT } else { DIM }
}

fn figures(panel: &mut PanelPainter, entry: &Entry, y: f32) {
    let bar = entry.share.min(1.0) as f32 * panel.width();
    panel.fill(Rect::new(0.0, y + 1.0, bar, LINE - 1.0), ACCENT.alpha(0.22));
    let color = text_color(entry);
    let [_, time, share, calls] = COLUMNS.map(|end| vec2(panel.width() - end, y));
    panel.right(format_args!("{:.2}", entry.milliseconds), time, color);
    panel.right(format_args!("{:.1}", entry.share * 100.0), share, color);
    panel.right(format_args!("{:.1}", entry.calls), calls, DIM);
}
