import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/controls";

const speeds = [1, 3, 10, 30, 100, 1000];

interface PlayerProps {
  /** The number of the last step. The first is 1. */
  last: number;
  children: (step: number) => VNode;
}

/** The controls of a playback, over whatever its child draws for the present step. */
export function Player({ last, children }: PlayerProps): VNode {
  const [step, setStep] = useState(1);
  const [wanted, setWanted] = useState(false);
  const [speed, setSpeed] = useState(3);
  const playing = wanted && step < last;
  useEffect(() => {
    if (!playing) {
      return;
    }
    const framesPerSecond = Math.min(speed, 25);
    const timer = setInterval(
      () => setStep((now) => Math.min(last, now + speed / framesPerSecond)),
      1000 / framesPerSecond,
    );
    return () => clearInterval(timer);
  }, [playing, speed, last]);
  const shown = Math.floor(step);
  const go = (to: number): void => {
    setWanted(false);
    setStep(to);
  };
  const toggle = (): void => {
    setWanted(!playing);
    setStep(step < last ? shown : 1);
  };
  return (
    <>
      <div class="row player">
        <Button icon="previous" label="Step back" disabled={shown === 1} onClick={() => go(shown - 1)} />
        <Button kind="primary" icon={playing ? "pause" : "play"} label={playing ? "Pause" : "Play"} onClick={toggle} />
        <Button icon="next" label="Step forward" disabled={shown === last} onClick={() => go(shown + 1)} />
        <input
          type="range"
          aria-label="Step"
          min={1}
          max={last}
          value={shown}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.currentTarget.value))}>
          {speeds.map((steps) => (
            <option key={steps} value={steps}>
              {steps} a second
            </option>
          ))}
        </select>
      </div>
      {children(shown)}
    </>
  );
}
