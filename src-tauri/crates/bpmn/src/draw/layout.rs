//! Puts nodes on a grid, left to right, and routes flows along the gaps between its cells, so that none crosses a node.

use std::collections::HashSet;

use super::{Drawing, Flow, Shape};

const POOL_HEADER: i32 = 30;
const MARGIN: i32 = 90;
const CELL_WIDTH: i32 = 290;
const CELL_HEIGHT: i32 = 130;
const TASK: (i32, i32) = (150, 70);
const EVENT: i32 = 36;
const GATEWAY: i32 = 50;
const LABEL: (i32, i32) = (90, 28);
/// Lines that share a gap keep this far apart.
const TRACK: i32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Bounds {
    fn around((x, y): (i32, i32), (width, height): (i32, i32)) -> Self {
        Self { x: x - width / 2, y: y - height / 2, width, height }
    }

    fn middle(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }
}

pub struct Route {
    pub points: Vec<(i32, i32)>,
    pub label: Bounds,
}

pub struct Layout {
    pub pool: Bounds,
    pub lanes: Vec<Bounds>,
    pub nodes: Vec<Bounds>,
    pub routes: Vec<Route>,
}

/// A column, and a row counted through all the lanes.
type Cell = (i32, i32);

impl Drawing {
    pub(super) fn layout(&self) -> Layout {
        let (columns, first_sources) = self.columns();
        let (rows, heights) = self.rows(&columns, &first_sources);
        let tops: Vec<i32> = heights.iter().scan(0, |top, rows| Some(std::mem::replace(top, *top + rows))).collect();
        let cell = |index: usize| (columns[index], tops[self.nodes[index].lane] + rows[index]);
        let cells: Vec<Cell> = (0..self.nodes.len()).map(|index| cell(self.host_of(index))).collect();
        let width = MARGIN + (columns.iter().max().unwrap_or(&0) + 1) * CELL_WIDTH - CELL_WIDTH / 4;
        let lane = |(top, rows): (&i32, &i32)| Bounds {
            x: POOL_HEADER,
            y: top * CELL_HEIGHT,
            width: width - POOL_HEADER,
            height: rows * CELL_HEIGHT,
        };
        let nodes: Vec<_> = cells.iter().zip(&self.nodes).map(|(cell, node)| place(*cell, &node.shape)).collect();
        let taken = cells.iter().copied().collect();
        Layout {
            pool: Bounds { x: 0, y: 0, width, height: heights.iter().sum::<i32>() * CELL_HEIGHT },
            lanes: tops.iter().zip(&heights).map(lane).collect(),
            routes: self.flows.iter().map(|flow| self.route(flow, &cells, &nodes, &taken)).collect(),
            nodes,
        }
    }

    fn host_of(&self, index: usize) -> usize {
        if let Shape::Timer { host, .. } = self.nodes[index].shape { host } else { index }
    }

    /// Each node stands right of all that lead to it, loops apart. Also gives the node that it follows most closely.
    fn columns(&self) -> (Vec<i32>, Vec<Option<usize>>) {
        let mut next = vec![Vec::new(); self.nodes.len()];
        self.flows.iter().for_each(|flow| next[self.host_of(flow.from)].push(flow.to));
        // Reverse post-order: only a flow that closes a loop points back in it.
        let (mut seen, mut order) = (vec![false; next.len()], Vec::new());
        let mut path = Vec::new();
        if let Some(first) = seen.first_mut() {
            *first = true;
            path.push((0, 0));
        }
        while let Some((node, tried)) = path.pop() {
            let Some(&target) = next[node].get(tried) else {
                order.push(node);
                continue;
            };
            path.push((node, tried + 1));
            if !std::mem::replace(&mut seen[target], true) {
                path.push((target, 0));
            }
        }
        let (mut columns, mut sources, mut is_placed) =
            (vec![0; next.len()], vec![None; next.len()], vec![false; next.len()]);
        for &node in order.iter().rev() {
            is_placed[node] = true;
            for &target in &next[node] {
                if !is_placed[target] && columns[target] <= columns[node] {
                    (columns[target], sources[target]) = (columns[node] + 1, Some(node));
                }
            }
        }
        let last = columns.iter().copied().max().unwrap_or(0);
        let unreached = |index: &usize| !seen[*index] && self.host_of(*index) == *index;
        (0..next.len()).filter(unreached).for_each(|index| columns[index] = last);
        (columns, sources)
    }

    /// Each node's row in its lane, level with its source if there is room, and each lane's number of rows.
    fn rows(&self, columns: &[i32], sources: &[Option<usize>]) -> (Vec<i32>, Vec<i32>) {
        let (mut rows, mut heights) = (vec![0; self.nodes.len()], vec![1; self.lanes.len()]);
        let mut order: Vec<_> = (0..self.nodes.len()).filter(|index| self.host_of(*index) == *index).collect();
        // The flow that is listed first is the usual way on, so it gets the straight line.
        let mut first_flows = vec![usize::MAX; self.nodes.len()];
        self.flows.iter().enumerate().rev().for_each(|(index, flow)| first_flows[flow.to] = index);
        order.sort_by_key(|index| (columns[*index], first_flows[*index]));
        let mut taken = HashSet::new();
        for index in order {
            let lane = self.nodes[index].lane;
            let mut row =
                sources[index].filter(|source| self.nodes[*source].lane == lane).map_or(0, |source| rows[source]);
            while !taken.insert((lane, columns[index], row)) {
                row += 1;
            }
            (rows[index], heights[lane]) = (row, heights[lane].max(row + 1));
        }
        (rows, heights)
    }

    fn route(&self, flow: &Flow, cells: &[Cell], nodes: &[Bounds], taken: &HashSet<Cell>) -> Route {
        let ((from_column, from_row), (to_column, to_row)) = (cells[flow.from], cells[flow.to]);
        let (from, to) = (nodes[flow.from], nodes[flow.to]);
        let (start, end) = ((from.x + from.width, from.middle().1), (to.x, to.middle().1));
        let after = |column: i32| centre((column, 0)).0 + TASK.0 / 2 + 2 * TRACK + from_row % 3 * TRACK;
        let above = |(x, y): (i32, i32)| Bounds::around((x, y - LABEL.1 / 2), LABEL);
        let is_clear =
            |row| to_column > from_column && (from_column + 1..to_column).all(|column| !taken.contains(&(column, row)));
        let along_gap = |first: Vec<(i32, i32)>, x: i32, y: i32| {
            let before = centre((to_column, 0)).0 - TASK.0 / 2 - 2 * TRACK;
            Route {
                points: [first, vec![(x, y), (before, y), (before, end.1), end]].concat(),
                label: above(((x + before) / 2, y)),
            }
        };
        let gap_under = |row: i32| (row + 1) * CELL_HEIGHT - TRACK + from_column % 2 * TRACK / 2;
        let turn = after(from_column);
        let label = above((turn + TRACK + LABEL.0 / 2, end.1));
        if self.host_of(flow.from) != flow.from {
            let foot = (from.middle().0, from.y + from.height);
            let can_drop = to_row > from_row && (from_row + 1..=to_row).all(|row| !taken.contains(&(from_column, row)));
            if can_drop && is_clear(to_row) {
                Route { points: vec![foot, (foot.0, end.1), end], label }
            } else {
                along_gap(vec![foot], foot.0, gap_under(from_row))
            }
        } else if is_clear(to_row) {
            let points =
                if from_row == to_row { vec![start, end] } else { vec![start, (turn, start.1), (turn, end.1), end] };
            Route { points, label }
        } else {
            along_gap(vec![start, (turn, start.1)], turn, gap_under(from_row.max(to_row)))
        }
    }
}

fn centre((column, row): Cell) -> (i32, i32) {
    (MARGIN + column * CELL_WIDTH + TASK.0 / 2, row * CELL_HEIGHT + CELL_HEIGHT / 2 - TRACK)
}

fn place(cell: Cell, shape: &Shape) -> Bounds {
    let (x, y) = centre(cell);
    match shape {
        Shape::Start | Shape::Schedule { .. } | Shape::Pause { .. } | Shape::End => {
            Bounds::around((x, y), (EVENT, EVENT))
        }
        Shape::Choice => Bounds::around((x, y), (GATEWAY, GATEWAY)),
        Shape::Timer { .. } => Bounds::around((x + TASK.0 / 2 - EVENT / 2 - TRACK, y + TASK.1 / 2), (EVENT, EVENT)),
        Shape::Step | Shape::Receive { .. } | Shape::Call { .. } => Bounds::around((x, y), TASK),
    }
}
