import type { CSSProperties } from 'react';
import { Swatch } from '../../widgets/index.js';
import { LIMBS } from '../art/anatomy.js';
import { type CharacterInfo, finishOn, itemOn } from '../character-info.js';

const MOST_PIPS = 40;

function Points({ points, budget }: { points: number; budget: number | undefined }) {
    const gauge = budget && {
        '--pips': Math.min(budget, MOST_PIPS),
        '--filled': Math.max(0, points) / budget,
    };
    return (
        <div className="points" data-spent={(budget !== undefined && points >= budget) || undefined}>
            <h2 className="caption">Points</h2>
            <p>
                <b>{`${points}`.replace('-', '−')}</b>
                {budget !== undefined && ` / ${budget}`}
            </p>
            {gauge ? <div className="points-gauge" style={gauge as CSSProperties} /> : null}
        </div>
    );
}

/** The whole build at a glance. */
export function Readout({ info }: { info: CharacterInfo }) {
    const { catalogue, view, choices } = info;
    const implantCount = Object.keys(view.implants).length;
    return (
        <section className="readout" aria-label="Readout">
            <Points points={view.points} budget={catalogue.augment_points} />
            <dl>
                {LIMBS.map((limb) => {
                    const [item, finish] = [itemOn(info, limb), finishOn(info, limb)];
                    return (
                        <div key={limb} data-limb={limb} data-live={item ? true : undefined}>
                            <dt className="caption">{limb}</dt>
                            <dd>
                                <span className="readout-value">
                                    {view.augments[limb]?.name ??
                                        item?.name ??
                                        (choices.limbs[limb]?.closed ? 'Absent' : 'Organic')}
                                </span>
                                <span className="readout-chips">
                                    {finish?.paints?.map(({ index, label }) => {
                                        const color = view.augments[limb]?.colors[index] ?? '';
                                        return (
                                            <span
                                                key={index}
                                                role="img"
                                                aria-label={`${label} ${color}`}
                                                data-tip={`${label} ${color}`}
                                            >
                                                <Swatch colors={[color]} />
                                            </span>
                                        );
                                    })}
                                </span>
                            </dd>
                        </div>
                    );
                })}
                <div data-live={implantCount > 0 || undefined}>
                    <dt className="caption">Implants</dt>
                    <dd>
                        <span className="readout-value">
                            {implantCount ? `${implantCount} installed` : 'None'}
                        </span>
                    </dd>
                </div>
            </dl>
        </section>
    );
}
