import { css } from 'lit';

/** An edge fades while there is more beyond it. With nothing to scroll the animation is idle. */
export const scrollFade = css`
  @supports (animation-timeline: scroll()) {
    .scroll {
      animation: more-to-scroll linear;
      animation-timeline: scroll(self inline);
    }
  }
  @keyframes more-to-scroll {
    0%,
    98% {
      mask-image: linear-gradient(to left, transparent, #000 3em);
    }
    100% {
      mask-image: linear-gradient(to right, transparent, #000 3em);
    }
  }
`;
