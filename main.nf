#!/usr/bin/env nextflow

include { SCORING } from './workflows/scoring'
include { TRAINING } from './workflows/training'
include { explainFailure } from './workflows/utils/messages'
include { checkedParameters ; helpText } from './workflows/utils/parameters'
include { codeDigest } from './workflows/utils/tasks'

workflow {
    if (params.help.toString() != 'false') {
        println(helpText())
    }
    else {
        def parameters = checkedParameters(params, args)
        def run = workflow
        run.onError { explainFailure(run, parameters.outdir) }

        if (parameters.mode == 'train') {
            TRAINING(parameters, codeDigest())
        }
        else {
            SCORING(parameters, codeDigest())
        }
    }
}
