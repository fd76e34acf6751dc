import type { VNode } from "preact";
import { tint } from "../board/Board";
import { duration, grouped } from "../ui/format";
import { Scale } from "./scale";
import { finishers, lag, type Standing } from "./standing";

const compact = new Intl.NumberFormat("en", { notation: "compact" });

interface ChartProps {
  standings: Standing[];
  /** The time limit, in seconds. */
  limit: number;
  /** Whether to mark the fastest, and compare the others with it. */
  ranked: boolean;
}

/** A row for each solver, whose marks move along two logarithmic axes as it runs. */
export function Chart({ standings, limit, ranked }: ChartProps): VNode {
  const fastest = ranked ? finishers(standings)[0] : undefined;
  const times = new Scale(
    1e-4,
    limit,
    standings.map(({ seconds }) => seconds),
  );
  const sizes = new Scale(
    1,
    1e4,
    standings.map(({ nodes }) => nodes),
  );
  return (
    <table class="chart">
      <thead>
        <tr>
          <th scope="col">Solver</th>
          <th scope="col">
            Time <Axis scale={times} name={(seconds) => (seconds < 1 ? duration(seconds) : `${seconds} s`)} />
          </th>
          <th scope="col">
            Nodes <Axis scale={sizes} name={compact.format} />
          </th>
        </tr>
      </thead>
      <tbody>
        {standings.map((standing) => (
          <tr key={standing.solver.name} class={tint(standing.solver.colour)} data-state={standing.state}>
            <th scope="row">
              <strong>{standing.solver.title}</strong> <span class="words">{standing.words}</span>
              {standing.detail && <div class="muted">{standing.detail}</div>}
            </th>
            {standing.error ? (
              <td colSpan={2} class="muted">
                {standing.error}
              </td>
            ) : (
              <>
                <Lane scale={times} standing={standing} value={standing.seconds} name={duration}>
                  {standing === fastest ? <span class="fastest">fastest</span> : lag(standing, fastest)}
                </Lane>
                <Lane scale={sizes} standing={standing} value={standing.nodes} name={grouped} />
              </>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Axis({ scale, name }: { scale: Scale; name: (value: number) => string }): VNode {
  return (
    <div class="axis" aria-hidden="true">
      {scale.named.map((tick) => (
        <span key={tick} style={{ left: scale.at(tick) }}>
          {name(tick)}
        </span>
      ))}
    </div>
  );
}

interface LaneProps {
  scale: Scale;
  standing: Standing;
  value: number | undefined;
  name: (value: number) => string;
  children?: VNode | string;
}

function Lane({ scale, standing, value, name, children }: LaneProps): VNode {
  const cutShort = standing.state === "timed out" || standing.state === "stopped";
  return (
    <td>
      <div class="figures">
        <span>{value === undefined ? "–" : `${cutShort ? "over " : ""}${name(value)}`}</span>
        <span class="muted">{children}</span>
      </div>
      <div class="lane" style={{ "--powers": scale.ticks.length - 1 }}>
        {value !== undefined && <div class="trail" style={{ width: scale.at(value) }} />}
      </div>
    </td>
  );
}
