export { expandClaim } from './expandClaim';
